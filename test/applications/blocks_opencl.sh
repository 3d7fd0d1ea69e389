#!/usr/bin/env bash
# Partitioning on OpenCL, where each block must arrive as a buffer of its own.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/blocks.sh
source "$applications/lib/blocks.sh"

copy_application blocks
cp "$applications/lib/launch.h" .
run "$tutti" compose main.xml -disableCUDA --build
skip_without_variant label_opencl
skip_without_opencl_device
check_blocks opencl
