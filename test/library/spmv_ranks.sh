#!/usr/bin/env bash
# The spmv example gives the same on any number of ranks, and only its vectors travel.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=../applications/lib/mpi.sh
source "$applications/lib/mpi.sh"
# shellcheck source=../applications/lib/ranks.sh
source "$applications/lib/ranks.sh"
spmv=$(dirname "$tutti")/../apps/spmv/spmv

figure() {
    awk -v name="$1" '$1 == name { print $2 }' "$log"
}

is_near() {
    awk -v found="$(figure "$1")" -v expected="$2" 'BEGIN { exit !((found - expected) ^ 2 < (1e-8 * expected) ^ 2) }' ||
        fail "$1 is not $2"
}

run "$spmv" --size 30
sum=$(figure sum_abs_y)
printed_lines 'ranks 1' 'bytes_between_ranks 0'
# The largest eigenvalue of a 5 x 5 grid is 4 + 4 cos 30°.
run "$spmv" --size 5 --power --iterations 1000
is_near norm2_y 7.464101615
iterations=$(figure iterations)
((iterations < 1000)) || fail "the iteration did not stop by itself"

for ranks in 2 3; do
    run job "$ranks" "$spmv" --size 30
    printed_lines "ranks $ranks" 'entries 4380' "sum_abs_y $sum"
    # x goes to every other rank once, and most of y to the first.
    bytes=$(figure bytes_between_ranks)
    ((bytes > (ranks - 1) * 900 * 8 && bytes < ranks * 900 * 8)) || fail "more than the vectors has travelled"

    run job "$ranks" "$spmv" --size 5 --power --iterations 1000
    is_near norm2_y 7.464101615
    printed_lines "iterations $iterations"
    # Each time, x, a sum of squares and the length; and at the end, y.
    each=$(((ranks - 1) * (25 * 8 + 16 + 8)))
    bytes=$(figure bytes_between_ranks)
    ((bytes > iterations * each && bytes < iterations * each + 25 * 8)) || fail "more than the vectors has travelled"
done

# Two ranks have no row.
printf '%s\n' '%%MatrixMarket matrix coordinate real general' '1 2 1' '1 2 8' >wide.mtx
run job 3 "$spmv" wide.mtx
printed_lines 'sum_abs_y 9.000000000000e+00'
exits_with 1 job 2 "$spmv" --power wide.mtx
printed 'error: --power needs a square matrix, and this one has 1 rows and 2 columns'
not_printed 'disagree'
