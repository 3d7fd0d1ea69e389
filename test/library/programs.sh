#!/usr/bin/env bash
# The examples and the benchmark of a build tree or bundle, as a user runs them.
source "$(dirname "$0")/../applications/lib/common.sh"
apps=$(dirname "$tutti")/../apps

run "$apps/first/first"
printed '10 elements: 42, by scale_' '10000000 elements: 42, by scale_'

# With x = (1, 1.125, 1.25, 1.375), two copies of (8 0; 0 -8) give y = (8, -9, 10, -11).
printf '%s\n' '%%MatrixMarket matrix coordinate real general' '2 2 2' '1 1 8' '2 2 -8' >'a matrix.mtx'
TUTTI_VARIANT=spmv_openmp run "$apps/spmv/spmv" --repeat 2 --iterations 3 'a matrix.mtx'
printed_lines 'rows 4' 'entries 4' 'norm2_y 1.913112646971e+01' 'sum_abs_y 3.800000000000e+01' \
    'calls spmv_openmp 3' 'bytes_uploaded 0'

# For the Laplacian of a 2 x 2 grid, y = (1.625, 2.125, 2.625, 3.125).
run "$apps/spmv/spmv" --size 2
printed_lines 'entries 12' 'sum_abs_y 9.500000000000e+00'

head -n 3 'a matrix.mtx' >short.mtx
exits_with 1 "$apps/spmv/spmv" short.mtx
printed 'short.mtx:3: error: the file ends after 1 of the 2 entries'
exits_with 1 "$apps/spmv/spmv" --repeat 2000000000 'a matrix.mtx'
printed 'error: the matrix, repeated 2000000000 times, is too large'
exits_with 2 "$apps/spmv/spmv" --iterations many
printed "error: --iterations takes a whole number from 1 to 2147483647, not 'many'"

run "$apps/oracle/oracle-trainer" --verify --budget 6
printed 'gemm: ' 'spmv: ' 'sort: ' 'stencil: ' 'reduce: ' 'histogram: '
run "$apps/oracle/oracle-trainer" --budget 2
oracle=("$apps/oracle/oracle" --home "$TUTTI_HOME" --max-bytes 4096 --cases 2 --case-seconds 0 --calls 40)
run "${oracle[@]}" trained --other-home "$TUTTI_HOME" 'a matrix.mtx'
printed 'histogram from the host' 'a matrix, ' 'all, by the choice alone' 'Other stores'
exits_with 1 "${oracle[@]}" first
printed 'holds models'
run "${oracle[0]}" first --home "$work/empty" "${oracle[@]:3}" --component sort
printed 'sort from the host' '0.80 as a geometric mean'
run "${oracle[@]}" untrained --component reduce
printed 'reduce     host' 'geometric mean'
run "${oracle[@]}" tiny --component stencil
printed 'stencil  ' 'at changing sizes'

run "$apps/peers/peers" --quick 'a matrix.mtx'
printed 'ode ' 'spmv a matrix, ' 'mixed ' 'Against StarPU' 'Against the best single target'

run "$apps/ode/ode" --size 100 --steps 20 --fixed --target openmp
printed_lines 'time 1' 'calls ode_advect_openmp 61' 'calls ode_copy_openmp 20' 'bytes_uploaded 0'
awk '$1 == "error" { right = $2 > 0 && $2 < 1e-6 } END { exit !right }' "$log" || fail "the wave is wrong"
exits_with 2 "$apps/ode/ode" --steps
printed 'error: --steps takes a whole number'

run "$apps/overheads/overheads" --quick calls
printed 'empty host   chain ' '30 us host   independent ' 'empty CUDA '
run "$apps/overheads/overheads" --quick openmp
printed ' pointers '
run "$apps/overheads/overheads" --quick memory
printed '     20000 ' 'highest over first'
run "$apps/overheads/overheads" --quick observing
printed 'host, on a pointer ' 'decision 1: touch(n=256) goes to touch_cpu'
run "$apps/overheads/overheads" --quick ode
grep -qE 'skipped: no CUDA device|the same bits' "$log" || fail "the solvers were not compared"
