#!/usr/bin/env bash
# Nested requirements, constraints on the platform, tunables and results on CUDA.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/model.sh
source "$applications/lib/model.sh"

copy_model
run compose_model -disableOpenCL
skip_without_variant outer_cuda
run make -j2
skip_without_gpu
for block in 64 128; do
    TUTTI_VARIANT=outer_cuda,pick_cuda,volume_cuda,step_cuda:BLOCK=$block run ./main
    printed_lines "nested: -166 266" "stepped: $((1 + 2000 * block))" "volume: 24.75, cells: 5 5 0"
    only_picked "6009 6010 6100"
done
