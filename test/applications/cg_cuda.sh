#!/usr/bin/env bash
# The cg example on ranks that share a GPU, and the hand-written version of its benchmark.
# shellcheck source=lib/cg.sh
source "$(dirname "$0")/lib/cg.sh"
skip_without_gpu
[[ $(ldd "$cg") == *cudart* ]] || skip "it was built without CUDA"

run "${cg%/*}/cg-steps-trainer" --verify --budget 3
printed multiply_cuda ' agree'
run on_ranks 2 "$cg-bench" --quick
not_printed ' inf '
check_cg cuda 1 3
check_bcsstk13 2
