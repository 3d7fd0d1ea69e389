#!/usr/bin/env bash
# hotspot and bfs give the same results without Tutti, with each host variant, and after `tutti rewrite`.
source "$(dirname "$0")/../applications/lib/common.sh"
apps=$(dirname "$tutti")/../apps
examples=$applications/../../examples
[[ -x $apps/hotspot/hotspot ]] || skip "the examples are not built"

opens_regions() {
    [[ $(nm --undefined-only "$apps/$1") == *region* ]]
}

agrees() {
    ! opens_regions "$1/$1" || fail "$1 was built from the rewritten source"
    opens_regions "$1/$1-rewritten" || fail "$1-rewritten has no region"
    for target in cpu openmp; do
        for program in "$1" "$1-rewritten"; do
            TUTTI_VARIANT=$2_$target "$apps/$1/$program" "${@:3}" | diff plain - || fail "$program differs with $target"
        done
    done
}

run cc -O2 "$examples"/hotspot/*.c -o hotspot
# One cell, which has no neighbour to lose heat to, tends to 300 + 0.05 / 0.001 kelvins.
run ./hotspot 1 20000
printed "hottest 349.9"
./hotspot 67 31 >plain
agrees hotspot diffuse 67 31
STARPU_SILENT=1 "$apps/hotspot/hotspot-starpu" 67 31 | diff plain - || fail "the StarPU version differs"

run "$applications/../../bench/hotspot/glue_lines.sh" "$tutti"
read -r ours theirs < <(sed -E 's/^Tutti ([0-9]+) .* StarPU ([0-9]+)$/\1 \2/' "$log")
grep -qF "| $ours | $theirs |" "$applications/../../docs/performance.md" || fail "the page has other counts"

run c++ -O2 "$examples"/bfs/*.cpp -o bfs
run ./bfs 2
printed_lines "depth 1" "sum of distances 1"
./bfs 5000 >plain
agrees bfs expand 5000

run "$apps/bfs/frontier-trainer" --verify --budget 1
printed "expand_openmp agree"
run "$apps/hotspot/hotspot-bench" --quick
printed "    33      7 "
