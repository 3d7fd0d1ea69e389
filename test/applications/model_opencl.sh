#!/usr/bin/env bash
# Nested requirements, constraints, tunables and results on OpenCL.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/model.sh
source "$applications/lib/model.sh"

copy_model
run compose_model -disableCUDA --build
skip_without_variant outer_opencl
skip_without_opencl_device
for block in 64 128; do
    STARPU_NCPU=0 TUTTI_VARIANT=step_opencl:BLOCK=$block run ./main
    printed_lines "nested: -144 244" "stepped: $((1 + 1001 * block))" "volume: 24.5, cells: 5 5 0"
    only_picked "4009 5010 5100"
done
