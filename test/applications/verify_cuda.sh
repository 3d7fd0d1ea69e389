#!/usr/bin/env bash
# Verification sees what a CUDA kernel writes and leaves, and training outlives one that takes the device down.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/faults.sh
source "$applications/lib/faults.sh"

copy_faults
run "$tutti" compose main.xml --disable-target opencl
skip_without_variant add_cuda
run make -j2 all main-train
skip_without_gpu
check_device_faults add_cuda

export FAULT=device_crash
exits_with 1 ./main-train --budget 10
printed "add: variant 'add_cuda' failed: CUDA: " "fastest: add_suspect" "number: "
run ./main
printed "$right_results"
