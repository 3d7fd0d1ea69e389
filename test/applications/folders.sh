#!/usr/bin/env bash
# Names stay text whatever they hold, and a project that moves keeps the keys to its models.
source "$(dirname "$0")/lib/common.sh"

fingerprints() {
    grep -oE '"[0-9a-f]{16}"' "$1/tutti-glue/tutti-tables.c"
}

odd="it's a \"\$(HOME)\" #1, [x]"
mkdir "$odd"
(cd "$odd" && copy_application small)
sed -i "s|</sourceFiles>|<sourceFile><compilation><compiler type='link' output='bin/my \$1'/></compilation></sourceFile>&|" "$odd/main.xml"
run "$tutti" compose "$odd/main.xml" -o "out put" --build
for variant in saxpy_cpu saxpy_omp; do
    TUTTI_VARIANT=$variant run "out put/bin/my \$1"
    printed_lines "y = 13 26"
done
run make -C "out put" --question

sed -i 's/BIAS 0/BIAS 100/' "$odd/saxpy/include/bias.h"
run make -C "out put"
TUTTI_VARIANT=saxpy_cpu run "out put/bin/my \$1"
printed_lines "y = 113 126"

mv "$odd" "a:b=c"
exits_with 1 "$tutti" compose "a:b=c/main.xml" -o elsewhere
printed "make cannot name"
[[ ! -e elsewhere ]] || fail "a failed run wrote something"
run "$tutti" compose "a:b=c/main.xml" -o "a:b=c/build"
[[ $(fingerprints "out put" | wc -l) == 2 ]] || fail "there are not two fingerprints"
[[ $(fingerprints "out put") == "$(fingerprints "a:b=c/build")" ]] || fail "moving changed a fingerprint"
