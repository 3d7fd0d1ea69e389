#!/usr/bin/env bash
# Strict C99 throughout: padded matrices, CSR, static variants, and two variants in one source.
source "$(dirname "$0")/lib/common.sh"

copy_application all_c
run "$tutti" compose main.xml --build
not_printed g++
for variant in transpose_by_rows transpose_threaded; do
    TUTTI_VARIANT=$variant run ./main
    printed_lines "transposed 1 4 2 5 3 6" "product 320 400"
done

skip_without_opencl_device
grep -q transpose_opencl tutti-glue/tutti-tables.c || skip "transpose_opencl cannot be built here"
rm transpose/position.h
TUTTI_VARIANT=transpose_opencl run ./main
printed_lines "transposed 1 4 2 5 3 6"
