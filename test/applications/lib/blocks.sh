# shellcheck shell=bash
# The application in blocks/, which partitions vectors, matrices and a sparse matrix.

# $1 ends the names of the variants to use.
check_blocks() {
    TUTTI_VARIANT=label_$1,twice_$1,gemm_$1,sparse_$1 run ./main
    printed_lines "blocks of 3: 4 4 4 4 3 3 3 3 3 3 0" "blocks of 50: 4 4 4 4 3" "doubled: 100003" \
        "C: 1 2 3 4 5 6 -7" "C: 10 20 30 40 50 60 -7" "C: 100 200 300 400 500 600 -7" \
        "C: 321 642 963 1284 1605 1926 -7" \
        "first shapes: 223 223 223 223 223 223" "last shapes: 223 223 223 223 223 223" \
        "from 0: 32124 4024 22 60522 70023 9823" "from 1: 32124 4024 22 60522 70023 9823"
}
