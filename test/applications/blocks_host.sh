#!/usr/bin/env bash
# Partitioning in one and two dimensions and of CSR, with leading dimensions, on CPU and OpenMP.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/blocks.sh
source "$applications/lib/blocks.sh"

copy_application blocks
run "$tutti" compose main.xml -disableCUDA -disableOpenCL --build
not_printed warning
check_blocks cpu
check_blocks omp
