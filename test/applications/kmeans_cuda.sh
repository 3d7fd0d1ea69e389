#!/usr/bin/env bash
# The kmeans example on CUDA, and the hand-written version of its benchmark.
# shellcheck source=lib/kmeans.sh
source "$(dirname "$0")/lib/kmeans.sh"
skip_without_gpu
[[ $(ldd "$kmeans") == *cudart* ]] || skip "it was built without CUDA"

check_kmeans cuda
run "${kmeans%/*}/assignment-trainer" --verify --budget 3
printed assign_cuda ' agree'
run "$kmeans-bench" --quick
not_printed ' inf '
