#!/usr/bin/env bash
# The cg example on the host, its messages, and its benchmark.
# shellcheck source=lib/cg.sh
source "$(dirname "$0")/lib/cg.sh"
export STARPU_NCUDA=0 OMP_WAIT_POLICY=passive

# Without mpirun. On a diagonal matrix the preconditioner is exact.
write_matrix diagonal.mtx 3 '1 1 1' '2 2 100' '3 3 10000'
run "$cg" diagonal.mtx
solved 3 1 1 1e-12
check_cg cpu 1 2 3
STARPU_NCPU=3 check_cg openmp 2
unset TUTTI_VARIANT

# Only the second rank can see this.
write_matrix hole.mtx 2 '1 1 4' '2 1 1'
exits_with 1 on_ranks 2 "$cg" hole.mtx
printed 'hole.mtx: error: the diagonal is zero in row 2'
exits_with 1 on_ranks 2 "$cg" --poisson 10 --iterations 3
printed 'error: no convergence' 'after 3 iterations'
write_matrix saddle.mtx 2 '1 1 1' '2 1 -5' '2 2 1'
exits_with 1 "$cg" saddle.mtx
printed 'error: iteration 1 shows that the matrix is not positive definite'
printf '%s\n' '%%MatrixMarket matrix coordinate real general' '1 2 1' '1 1 8' >wide.mtx
exits_with 1 "$cg" wide.mtx
printed 'wide.mtx: error: the matrix has 1 rows and 2 columns'
exits_with 2 "$cg" --poisson 675
printed "error: --poisson takes a number from 1 to 674, not '675'"

run "$cg-bench" --quick
printed 'quick 5^3 '
run on_ranks 2 "$cg-bench" --quick
printed 'cg on 2 ranks' 'quick 5^3 '
