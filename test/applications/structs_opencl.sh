#!/usr/bin/env bash
# Members of structs as operands on OpenCL.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/structs.sh
source "$applications/lib/structs.sh"

copy_structs
run "$tutti" compose main.xml --disable-target cuda --build
skip_without_variant spmv_opencl
skip_without_opencl_device
check_structs_on opencl
check_verification_of_structs
run "$tutti" train --budget 2 -- ./main
printed_lines "steps: 2, pitch: 3, own cells: 1, without title: 2" "sums: 2550 12750 2500 12500"
