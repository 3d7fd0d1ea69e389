#!/usr/bin/env bash
# Partitioning on CUDA, called from C.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/blocks.sh
source "$applications/lib/blocks.sh"

copy_application blocks
run "$tutti" compose main.xml -disableOpenCL
skip_without_variant label_cuda
run make -j2
skip_without_gpu
check_blocks cuda
