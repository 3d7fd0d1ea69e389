#!/usr/bin/env bash
# `tutti train` makes operands from ranges, calls an inputs function, and says what it cannot train.
source "$(dirname "$0")/lib/common.sh"

copy_application training
run "$tutti" train main.xml --budget 2 --build-dir build
printed "gathered elements of 4" "extents depend on 'length', with no range"
grep -qE '^\[ *[0-9]+%\] training ' "$log" || fail "no progress was shown"
not_printed "outside its range"
not_printed "smoothed to"

# The slow variant comes first, so only a stored model can pass it over.
TUTTI_LEARN=off run build/main
printed_lines "smoothed to 4 by the fast variant" "counted abc"
run nm build/main
not_printed gather_inputs
