#!/usr/bin/env bash
# A CUDA template, which nvcc compiles as part of the program, and containers of device memory.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/generic.sh
source "$applications/lib/generic.sh"

command -v nvcc >/dev/null || skip "nvcc is not on PATH"
copy_application generic
sed -i 's|>g++</peppher:name>|>nvcc</peppher:name><peppher:flags>-x cu -std=c++17</peppher:flags>|' main.xml
run "$tutti" compose main.xml -disableOpenCL
skip_without_variant axpy_cuda
run make -j2
check_generic cpu 1
skip_without_gpu
check_generic cuda 2
