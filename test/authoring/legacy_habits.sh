#!/usr/bin/env bash
# What older C codes are like: arrays of arrays, results in globals, structs of reals, and a makefile of their own.
source "$(dirname "$0")/../applications/lib/common.sh"
copy_application ../authoring/legacy
PATH=$(dirname "$tutti"):$PATH
results=("grid 160, box 18, bodies 3")

exits_with 1 tutti check plate.h plate.c
printed "undeclared identifier 'COLS'"
not_printed "there is no interface"
exits_with 1 tutti compose main.c plate.h plate.c --flags="-DCOLS=6"
printed "with --library NAME and -o DIR"
run make
for variants in smooth_cpu,shift_cpu smooth_openmp,shift_openmp; do
    TUTTI_VARIANT=$variants run ./plate
    printed_lines "${results[@]}"
done
run make
not_printed "-o plate"

# The variants of `shift` round differently.
run tutti verify --library kernels plate.h plate.c plate.cl --flags="-DCOLS=6" -o kernels --only smooth,shift --budget 1
printed "smooth_openmp agree" "shift_cpu, shift_openmp agree"
not_printed "only zeros"
run tutti models show smooth
not_printed COLS
run tutti verify -- ./plate
printed_lines "${results[@]}"
exits_with 2 tutti verify ./plate
printed "'./plate' is a program; put -- before it"

run tutti rewrite main.c --flags="-DCOLS=6" --in-place
printed "tutti_region_add(region, grid, ROWS * sizeof *grid);"
run make
run ./plate
printed_lines "${results[@]}"

run tutti describe plate.h plate.c --flags="-DCOLS=6" -o described
grep -qF 'type="double (*)[rows][cols]"' described/count_up.xml || fail "the descriptor has another type"
run tutti check described/count_up.xml described/smooth.xml

# A trial of `deposit` would add to the program's own array once more.
run tutti compose globals.c -o globals --build
printed "'deposit_cpu' may write the global 'heat'" "through this call of 'add_to'" "'lend_cpu' may write the global 'heat'" \
    "'gather_cpu' may write the global 'total'"
not_printed "'look_up_cpu'"
for command in verify train; do
    run tutti "$command" -- globals/main
    printed_lines "heat 3, total 3, found 3"
done

skip_without_opencl_device
TUTTI_VARIANT=smooth_items run ./plate
printed_lines "${results[@]}"
