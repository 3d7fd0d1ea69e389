#!/usr/bin/env bash
# The report reads what the runtime really writes: a store, and a trace with a device and its copies.
here=$(realpath "$(dirname "$0")")
source "$(dirname "$0")/../applications/lib/common.sh"

cp -R "$here/program/." .
chmod -R u+w .
run "$tutti" compose main.xml --build
skip_without_variant shift_kernel
skip_without_opencl_device
TUTTI_VARIANT=shift_kernel TUTTI_TRACE=run.json run ./main
printed_lines "10 24"

run "$tutti" report run.json -o -
printed "<h1>main</h1>" "<dt>Calls<dd>22<" "<dt>Copied<dd>44 MiB<" "forced or for training: 22 (" \
    "32 transfers moved 32 MiB for it" "upload · x of shift, a plain array" "upload · x of shift, a container" \
    "download · a container, for the program" "n=262144"
not_printed 'class="warning"'
not_printed "The store has no times"
# The trace and the store name the device alike, or the variant would have two rows.
(($(grep -o '</span><td>opencl: ' "$log" | wc -l) == 1)) || fail "the variant has not one row"
