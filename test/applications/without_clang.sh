#!/usr/bin/env bash
# Without tutti-clang, correct programs still build, and a wrong signature still cannot.
source "$(dirname "$0")/lib/common.sh"

tutti=$(tutti_without_clang)
unset CFLAGS CXXFLAGS
copy_application small
run "$tutti" compose main.xml --build
[[ $(grep -c "tutti-clang is not installed" "$log") == 1 ]] || fail "there is not one note"
run ./main
printed_lines "y = 13 26"
run "$tutti" models list main.xml
not_printed tutti-clang

# C and C++ would convert each of these silently.
for source in saxpy/saxpy_cpu.cpp saxpy/saxpy_omp.c; do
    cp "$source" "$work/right"
    for change in 's/int n/long n/' 's/float a/double a/' 's/int n, float a/float a, int n/'; do
        sed "$change" "$work/right" >"$source"
        exits_with 2 make
        grep -qE "Exactly<|needs_the_described_signature" "$log" || fail "'$change' failed for another reason"
    done
    cp "$work/right" "$source"
done

# The text alone tells which of several sources defines a function.
mkdir ../second
cd ../second
copy_application containers
run "$tutti" compose main.xml
grep -q measure_rows tutti-glue/lengths.glue.cpp || fail "prepare was sought in the wrong source"
