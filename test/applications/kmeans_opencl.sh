#!/usr/bin/env bash
# The kmeans example on OpenCL, with its transposed points and scratch memory.
# shellcheck source=lib/kmeans.sh
source "$(dirname "$0")/lib/kmeans.sh"
skip_without_opencl_device
grep -q assign_opencl "$kmeans" || skip "it was built without OpenCL"

check_kmeans opencl
STARPU_NCUDA=0 run "${kmeans%/*}/assignment-trainer" --verify --budget 1
printed assign_opencl ' agree'
