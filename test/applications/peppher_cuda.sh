#!/usr/bin/env bash
# The original's CUDA convention, on the default stream, in a program that nvcc links.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/peppher.sh
source "$applications/lib/peppher.sh"

copy_application peppher
sed -i '0,/>g++</s//>nvcc</' main.xml
# nvcc would split an unquoted folder at its blank.
tutti=$(tutti_without_clang)
run "$tutti" compose main.xml --build
skip_without_variant scale_cuda
run readelf --dynamic vector_scal
printed libcudart.so
check_scale scale_omp 2
skip_without_gpu
check_scale scale_cuda 3
