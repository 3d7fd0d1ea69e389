#!/usr/bin/env bash
# Messages that need a whole descriptor, or a whole command, to themselves.
source "$(dirname "$0")/../applications/lib/common.sh"

# Writes main.xml, with the interface `twice`: $1 adds to its attributes, and $2 to its children.
describe() {
    cat >main.xml <<END
<component><implementation name="main" source="main.cpp" requires="twice"/>
<interface name="twice" ${1:-}><parameter name="y" type="int*" accessMode="readwrite"/>
<implementation name="twice_cpu" target="cpu" source="twice.cpp"/>${2:-}</interface></component>
END
}
echo 'int main() {}' >main.cpp
echo 'void twice_cpu(int* y) { *y *= 2; }' >twice.cpp
describe
run "$tutti" check main.xml

exits_with 2 "$tutti" compose ''
printed "a path is empty"

describe 'impPath="twice.cpp"'
exits_with 1 "$tutti" check main.xml
printed "error: impPath is not a folder"

describe 'useNLRegressionModels="true"'
run "$tutti" check main.xml
not_printed warning

describe 'disableCPU="true"'
exits_with 1 "$tutti" check main.xml
printed "'twice' has no variant that is enabled"

describe 'disableCUDA="true" disableOpenCL="true"' \
    '<implementation name="twice_cuda" target="cuda" source="twice.cpp"/><implementation name="twice_opencl" target="opencl" source="twice.cpp"/>'
run "$tutti" check main.xml --verbose=2
printed twice_cpu
not_printed twice_cuda
not_printed twice_opencl

describe
sed -i 's|source="main.cpp"|& compiler="no-such-compiler"|' main.xml
exits_with 1 "$tutti" check main.xml
printed "error: 'main.cpp' needs the compiler 'no-such-compiler'"

describe '' "<parameter name=\"n\" type=\"int\" range=\"1,$(printf '1+%.0s' {1..2000})1\"/>"
exits_with 1 "$tutti" check main.xml
printed "is too long; write its value"

echo '<component><interface/></component>' >nameless.xml
exits_with 1 "$tutti" check nameless.xml
printed "error: the interface has no name"

mkdir alone
cp twice.cpp alone
echo '<component><implementation name="twice_cpu" source="twice.cpp">
<targetPlatform name="CPU"/><targetPlatform name="CUDA"/></implementation></component>' >alone/variant.xml
run "$tutti" check alone/variant.xml
printed "note: 'alone/variant.xml' was checked without its interface" \
    "warning: only the first <targetPlatform> in <implementation> counts"

# UTF-16 that ends in half a character.
printf '\xFF\xFE<\x00\x00\xD8' >broken.xml
exits_with 1 "$tutti" check broken.xml
printed "error: the file is not valid in its own encoding"

# If the entity were read, this would name the right source.
printf twice.cpp >name.txt
describe
sed -i "1i <!DOCTYPE component [<!ENTITY outside SYSTEM \"$PWD/name.txt\">]>" main.xml
sed -i 's|source="twice.cpp"|source="\&outside;"|' main.xml
exits_with 1 "$tutti" check main.xml
printed "'&outside;'"

describe '' '<parameter name="x" type="const int*" numElements="y[0]"/>'
echo 'void twice_cpu(int* y, const int*) { *y *= 2; }' >twice.cpp
exits_with 1 "$tutti" train main.xml --budget 1
printed "the extent 'y[0]' reads 'y', which training cannot invent"

describe '' '<feature name="start" expr="y[0]"/>'
echo 'void twice_cpu(int* y) { *y *= 2; }' >twice.cpp
exits_with 1 "$tutti" train main.xml --budget 1
printed "'y[0]' reads 'y', which training cannot invent"
