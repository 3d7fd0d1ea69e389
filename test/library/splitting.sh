#!/usr/bin/env bash
# The rays example and the benchmark of splitting, of a build tree or bundle, as a user runs them.
source "$(dirname "$0")/../applications/lib/common.sh"
apps=$(dirname "$tutti")/../apps
rays=$apps/rays/rays
bench=$apps/split/split-bench
[[ -x $rays ]] || skip "it was built without Clang"

TUTTI_VARIANT=trace_cpu run "$rays" 200 1
printed_lines 'rays 200' 'calls trace_cpu 1' 'split_calls 0'
awk '$1 == "trapped" { all = $2 } $1 == "trapped_downwind" { down = $2 } END { exit !(all < 20 && down > all / 2) }' "$log" ||
    fail "a few rays should be trapped, most of them downwind"
mapfile -t fates < <(grep -E '^(trapped|reflections|steps)' "$log")
run "$rays" 200 3
printed_lines "${fates[@]}"
exits_with 2 "$rays" 0
printed 'usage: rays'

STARPU_NCUDA=0 STARPU_NOPENCL=0 run "$bench" --workload rays
printed 'split rays skipped: there is no device'
exits_with 2 "$bench" --workload sort
exits_with 1 "$bench" missing.mtx
printed 'missing.mtx'

export STARPU_OPENCL_ON_CPUS=1
run "$bench" --list
grep -qx 'rays trace' "$log" || skip "there is no device to split with"
run "$apps/rays/tracing-trainer" --verify --budget 1
printed 'trace: ' ' agree'
run "$apps/split/split-kernels-trainer" --verify --only churn --budget 1
printed 'churn: ' ' agree'

# Of these, only the second has a row that is far longer than the rest.
printf '%s\n' '%%MatrixMarket matrix coordinate pattern general' '2 2 2' '1 1' '2 2' >even.mtx
{
    printf '%s\n' '%%MatrixMarket matrix coordinate pattern general' '100 100 199'
    seq -f '1 %g' 100
    seq -f '%g 1' 2 100
} >uneven.mtx
run "$bench" --quick even.mtx uneven.mtx
printed 'rays, 48' 'synthetic, flat' 'synthetic, one peak' 'synthetic, scattered peaks' 'spmv, uneven x ' \
    'reduce, 16384, plain arrays' 'stencil, 256 x 128, rewritten containers' 'gemm, 96 cubed' \
    ' by cost ' 'they bound the gain at'
not_printed 'spmv, even'
[[ $(grep -c "of the sweep's best" "$log") == 11 ]] || fail "not every case was judged"
