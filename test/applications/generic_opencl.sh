#!/usr/bin/env bash
# A template whose kernel gets its type as a macro, and containers that hold OpenCL buffers.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/generic.sh
source "$applications/lib/generic.sh"

copy_application generic
cp "$applications/lib/launch.h" .
run "$tutti" compose main.xml -disableCUDA --build
skip_without_variant axpy_opencl
skip_without_opencl_device
check_generic opencl 3
