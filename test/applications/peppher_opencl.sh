#!/usr/bin/env bash
# The original's OpenCL convention: three globals, and a kernel file that is gone when the program runs.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/peppher.sh
source "$applications/lib/peppher.sh"

copy_application peppher
rm scale/scale_cuda.xml
run "$tutti" compose main.xml --build
skip_without_variant scale_opencl
skip_without_opencl_device
check_scale scale_opencl 4

sed -i 's/marks\[0\] = .*/marks[0] = 40;/' scale/scale_codelet.cl
run make
rm scale/scale_codelet.cl
check_scale scale_opencl 40
