#!/usr/bin/env bash
# The benchmark of the pathology example's tiles, of a build tree or bundle, as a user runs it.
# shellcheck source=../../scripts/lib/mpi.sh
source "$(dirname "$0")/../../scripts/lib/mpi.sh"
# shellcheck source=../applications/lib/common.sh
source "$(dirname "$0")/../applications/lib/common.sh"
bench=$(dirname "$tutti")/../apps/pathology/pipeline-bench
[[ -x $bench ]] || skip "it was built without Clang"
export OMP_WAIT_POLICY=passive

run "$bench" --quick --graph graph.json
printed '9 tiles of 128 x 128, 4 in flight, from 2 synthetic images' "auto's gain over fcfs"
grep -Eq 'their nuclei: [1-9][0-9]* [1-9]' "$log" || fail "each image should have nuclei to compare"
for contender in fcfs heft pats padas pams cores dmda; do
    printed "of the time of $contender"
    grep -q "\"$contender\": " graph.json || fail "the graph lacks the time of $contender"
done
[[ $(grep -c '"core_s"' graph.json) == 23 ]] || fail "the graph should have a tile's 23 calls"

exits_with 1 "$bench" --quick --contender auto --graph absent/graph.json
printed "cannot write 'absent/graph.json'" 'tiles/s'
exits_with 1 "$bench" absent.png
printed absent.png
exits_with 2 "$bench" --contender nobody

if [[ $(ldd "$bench") == *libmpi* ]]; then
    STARPU_NCPU=1 STARPU_NCUDA=0 run on_ranks 2 "$bench" --quick --ranks
    printed 'ranks 2'
fi
