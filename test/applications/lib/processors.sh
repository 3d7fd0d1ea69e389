# shellcheck shell=bash
# Sourced after common.sh by a test of affinity. Names two of its processors, or skips it.

unset OMP_NUM_THREADS OMP_PROC_BIND OMP_PLACES
(($(nproc) >= 2)) || skip "it needs two processors"
# shellcheck disable=SC2034 # for the tests
read -r first second _ < <(taskset -cp $$ | sed 's/.* //' | tr , '\n' |
    awk -F- '{ for (each = $1; each <= $NF; ++each) printf "%d ", each } END { print "" }')
