#!/usr/bin/env bash
# A scan of two kernels, with local memory, scratch memory and a tuned group; and what a launch refuses.
source "$(dirname "$0")/lib/common.sh"

copy_application steps
"$tutti" check main.xml >"$log" 2>&1 || true
skip_without_variant scan_cxx
run "$tutti" compose main.xml --build
skip_without_opencl_device
for variant in scan_cxx:BLOCK=8 scan_cxx:BLOCK=32 scan_c; do
    TUTTI_VARIANT=$variant run ./main
    printed_lines "0 wrong, the last is 6997"
done

run ./main 0
printed_lines "marked 90"
how=0
for message in "kernel 'mark' takes 3 arguments, and is given 2" \
    "kernel 'mark': argument 1, 'value', is a real number" \
    "kernel 'mark': argument 1, 'value', does not have 8 bytes" \
    "kernel 'mark': argument 2, 'unused', is __local" \
    "kernel 'mark': argument 3, 'cube', is a pointer" \
    "kernel 'mark' needs 4294967296 bytes of local memory" \
    "kernel 'mark' cannot have groups of 1048576 x 1 x 1" \
    "kernel 'mark': its group needs a positive size in each of 2 dimensions" \
    "kernel 'marc'"; do
    exits_with 1 ./main $((++how))
    printed "$message"
done
