#!/usr/bin/env bash
# A platform description settles constraints, guides first calls, and gives variants their share of the roofline.
source "$(dirname "$0")/lib/common.sh"

cat >main.xml <<'END'
<component>
  <implementation name="main" source="main.c"/>
  <interface name="halve" flops="max(n * log2(n), 8 / n)">
    <parameter name="n" type="int" range="1024,4096"/>
    <parameter name="x" type="double*" accessMode="readwrite" numElements="n"/>
    <implementation name="halve_plain" source="halve.c"/>
    <implementation name="halve_team" source="halve.c" target="openmp">
      <constraints><constraint expr="xpdl::system::num_of_cpus == 2 and platform.cpu.cores >= 1000"/></constraints>
    </implementation>
    <implementation name="halve_vendor" source="halve.c" link="-lnowhere">
      <constraints><constraint expr="(n > 8 and platform.has_library(nowhere, 2.1)) or platform.cpu.has.wings"/></constraints>
    </implementation>
    <implementation name="halve_cuda" source="halve.cu"/>
  </interface>
</component>
END
cat >halve.c <<'END'
#include <stdio.h>
static void halve_by(const char* name, int n, double* x) {
    for (int i = 0; i < n; ++i) x[i] /= 2;
    printf("%d by %s\n", n, name);
}
void halve_plain(int n, double* x) { halve_by("plain", n, x); }
void halve_team(int n, double* x) { halve_by("team", n, x); }
void halve_vendor(int n, double* x) { halve_by("vendor", n, x); }
END
echo 'void halve_cuda(int, double*) {}' >halve.cu
cat >main.c <<'END'
#include <stdlib.h>
#include "components.hpp"
static double values[1 << 20];
int main(int argc, char** argv) {
    for (int word = 1; word < argc; ++word) halve(atoi(argv[word]), values);
    return 0;
}
END

# $1 is the microseconds to start a team, and $2 the devices.
describe() {
    cat <<END
{"kind": "tutti platform", "format": 1, "machine": "1000-cpus-00000000", "libraries": {"nowhere": "2.0.9"},
 "cpu": {"cores": 1000, "packages": [{}, {}], "measured_threads": 2, "triad_gb_s": 20, "float_gflop_s": 200,
         "double_gflop_s": 100, "core_scalar_gflop_s": 1, "launch_us": $1}, "devices": [${2:-}]}
END
}
export STARPU_NCPU=2
describe 1 >'big node.json'
run "$tutti" compose main.xml --platform 'big node.json' --build
printed "leaving out halve_cuda: 'big node.json' has no CUDA device" \
    "leaving out halve_vendor: 'big node.json' does not meet a constraint"

# Without a guess, threads would start from 256 KiB.
TUTTI_LEARN=off run ./main 16 20000
printed_lines "16 by plain" "20000 by team"
run ./main 20000
printed_lines "20000 by team"
rm -r "$TUTTI_HOME/models"
describe 1000000 >'big node.json'
run make
TUTTI_REPRODUCIBLE=1 run ./main 1000000
printed_lines "1000000 by plain"

# This machine's own description goes before that, and a damaged one costs only a note.
run ./main 0 8 8
machine=$(basename "$TUTTI_HOME"/models/*)
run "$tutti" models show halve
printed "After 'tutti probe'"
mkdir "$TUTTI_HOME/platforms"
echo '{"kind": "tutti pl' >"$TUTTI_HOME/platforms/$machine.json"
TUTTI_LEARN=off run ./main 1000000
printed "platforms/$machine.json is not used: it is damaged" "1000000 by plain"
rm -r "$TUTTI_HOME/models"
describe 1 >"$TUTTI_HOME/platforms/$machine.json"
run ./main 20000
printed_lines "20000 by team"

# 1024 doubles, read and written, take 1.6384 microseconds at one core's 10 GB/s.
TUTTI_VARIANT=halve_plain run ./main 1024 1024 1024 1024 2048
model=$(echo "$TUTTI_HOME/models/$machine"/halve/halve_plain-*.json)
grep -q '"at":\[1024.0\],"bytes":16380.0,"flops":10240.0' "$model" || fail "the store lacks the work of a call"
sed -i -E 's/"seconds":\[[^]]*\]/"seconds":[6.552e-6]/g; s/"cold":true,//g' "$model"
run "$tutti" models show halve --at n=1000
grep -qE '^  halve_plain +host +25% +2.50 of 10.0 GB/s +n=1024$' "$log" || fail "the share is wrong"
run "$tutti" models show halve
grep -qE '^  halve_plain +host +50% .* n=2048$' "$log" || fail "the largest size is not the one shown"

exits_with 1 "$tutti" compose main.xml --platform main.xml
printed "'main.xml' cannot be used: it is damaged"
exits_with 1 "$tutti" check main.xml --platform none.json
printed none.json
sed -i 's/source="main.c"/& flags="-march=native"/' main.xml
describe 1 '{"kind": "cuda", "compute_capability": 8.6}' >gpu.json
run "$tutti" compose main.xml --platform gpu.json
printed "warning: -march=native compiles this for the machine that builds it"
if ! grep -q 'leaving out halve_cuda' "$log"; then
    run make
    printed "code=sm_86"
fi
