#!/usr/bin/env bash
# usage: run.sh PATH/TO/tutti
# How long composing takes, and how that grows with the number of interfaces.
set -euo pipefail
export LC_ALL=C

tutti=$(realpath "${1:?usage: $0 PATH/TO/tutti}")
here=$(dirname "$(realpath "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"${CC:-cc}" -O2 "$here/measure.c" -o "$work/measure"

# Prints milliseconds and MB for $1 runs on the descriptor $2, into the folder $3.
measure() {
    "$work/measure" "$1" "$tutti" compose "$2" -o "$3" 2>"$work/log" || { cat "$work/log" >&2 && false; }
}

# The fastest of three runs on the descriptor $1, each into the folder $2 made afresh.
measure_first() {
    for _ in 1 2 3; do
        rm -rf "$2"
        measure 1 "$1" "$2" || return
    done | sort -n | sed -n 1p
}

# Writes an application of $1 interfaces into the folder $2, each with its own source and two variants.
generate() {
    local i target required=
    mkdir "$2"
    (cd "$2" && seq -f 'f%g' "$1" | xargs mkdir)
    for ((i = 1; i <= $1; ++i)); do
        printf '<component><interface name="f%d"><parameters>
<parameter name="n" type="int" range="1,4096"/>
<parameter name="x" type="float*" accessMode="read" numElements="n"/>
<parameter name="y" type="float*" accessMode="readwrite" numElements="n"/>
</parameters></interface></component>\n' "$i" >"$2/f$i.xml"
        for target in cpu openmp; do
            printf '<component><implementation name="f%d_%s" target="%s" source="f.c"/></component>\n' \
                "$i" "$target" "$target" >"$2/f$i/$target.xml"
            printf 'void f%d_%s(int n, float* x, float* y) { for (int i = 0; i < n; ++i) y[i] += %d * x[i]; }\n' \
                "$i" "$target" "$i" >>"$2/f$i/f.c"
        done
        required+="<requiredInterface name=\"f$i\" xmlFile=\"f$i.xml\"/>"$'\n'
    done
    printf '#include "peppher.h"\nint main(void) { return 0; }\n' >"$2/main.c"
    printf '<component><implementation name="main" source="main.c">\n%s</implementation></component>\n' \
        "$required" >"$2/main.xml"
}

[[ -x $(dirname "$tutti")/../libexec/tutti/tutti-clang ]] || echo "There is no tutti-clang, so sources are not checked."

printf '\n%-28s %10s %10s\n' application "first ms" "again ms"
for application in examples/first test/applications/peppher examples/ode; do
    first=$(measure_first "$here/../../$application/main.xml" "$work/${application##*/}")
    again=$(measure 41 "$here/../../$application/main.xml" "$work/${application##*/}")
    echo "$application $first $again"
done | awk '{ printf "%-28s %10.0f %10.1f  %s\n", $1, $2, $4, $4 < 30 ? "met" : "MISSED" }'

printf '\n%10s %10s %10s %10s %10s\n' interfaces "first ms" "first MB" "again ms" "again MB"
for count in 100 300 1000; do
    generate "$count" "$work/$count"
    first=$(measure_first "$work/$count/main.xml" "$work/$count/out")
    again=$(measure 7 "$work/$count/main.xml" "$work/$count/out")
    echo "$count $first $again"
done | awk '
    { printf "%10d %10.0f %10.1f %10.1f %10.1f\n", $1, $2, $3, $4, $5 }
    NR == 1 { split($0, least) }
    END {
        printf "%10s", "growth"
        for (i = 2; i <= 5; ++i) {
            printf " %9.1fx", $i / least[i]
            is_steep += $i / least[i] > 1.25 * $1 / least[1]
        }
        print is_steep ? "  MISSED" : "  met"
    }'
