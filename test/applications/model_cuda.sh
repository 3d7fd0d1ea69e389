#!/usr/bin/env bash
# Nested requirements, constraints on the platform and results on CUDA.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/model.sh
source "$applications/lib/model.sh"

copy_model
run compose_model -disableOpenCL
skip_without_variant outer_cuda
run make -j2
skip_without_gpu
TUTTI_VARIANT=outer_cuda,pick_cuda,volume_cuda run ./main
printed_lines "nested: -166 266" "volume: 24.75, cells: 5 5 0"
only_picked "6009 6010 6100"
