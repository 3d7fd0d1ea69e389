#!/usr/bin/env bash
# Verification sees what an OpenCL kernel writes and leaves.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/faults.sh
source "$applications/lib/faults.sh"

copy_faults
run "$tutti" compose main.xml --disable-target cuda
skip_without_variant add_opencl
run make -j2 all main-train
skip_without_opencl_device
check_device_faults add_opencl
