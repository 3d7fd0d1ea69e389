#!/usr/bin/env bash
# A CUDA variant that only enqueues on Tutti's stream.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/containers.sh
source "$applications/lib/containers.sh"

copy_application containers
run "$tutti" compose main.xml --build
skip_without_variant rowsum_cuda
skip_without_gpu
check_sums rowsum_cuda
