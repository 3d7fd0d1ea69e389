#!/usr/bin/env bash
# A CUDA template whose callers nvcc does not compile: it exists only for the instances that are listed.
source "$(dirname "$0")/lib/common.sh"

copy_application instances
run "$tutti" compose main.xml --build
skip_without_variant raise_by_cuda
run nm --demangle --defined-only main
printed "add_ten_sizes<float>" "add_ten_sizes<long>"

sed 's/ instances="[^"]*"//; /<tunable /d' main.xml >unlisted.xml
run "$tutti" check unlisted.xml
printed "nvcc compiles no caller"

skip_without_gpu
TUTTI_VARIANT=raise_by_cuda run ./main
printed_lines "raised: 40.5 81"
