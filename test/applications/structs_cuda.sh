#!/usr/bin/env bash
# Members of structs as operands on CUDA, whose kernels take the structs by value.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/structs.sh
source "$applications/lib/structs.sh"

copy_structs
run "$tutti" compose main.xml --disable-target opencl
skip_without_variant spmv_cuda
run make -j2
skip_without_gpu
check_structs_on cuda
check_verification_of_structs
