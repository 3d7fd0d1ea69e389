# shellcheck shell=bash disable=SC2154
# The application in mixed/, which has every kind of annotation.

copy_application ../authoring/mixed
# shellcheck disable=SC2034 # for the tests
annotated=(physics.hpp physics.cpp set_all.hpp shift.h shift.c shift_opencl.cpp items.cl shift.cu from_c.c)

# $1 is the program, and the rest are variants that it must be able to use together.
gives_right_results_with() {
    local IFS=,
    TUTTI_VARIANT="${*:2}" run "$1"
    printed_lines "total 160" "half 4.5, scaled 12 24" "sum 21, corners 5 9" "${@:2}"
}

gives_right_results() {
    gives_right_results_with "$1" advance_cpu shift_unrolled:STEP=1 corners_cpu set_all_openmp count_c
    gives_right_results_with "$1" advance_threaded shift_unrolled:STEP=2 corners_described
}
