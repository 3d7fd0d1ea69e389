#!/usr/bin/env bash
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=lib/project.sh
source "$applications/../consumer/lib/project.sh"

run cmake --install "$built" --prefix "$work/first"
prefix="$work/moved away"
mv "$work/first" "$prefix"
! grep -rlF -e "$built" -e "$(realpath "$applications/../..")/" "$prefix"/{lib/cmake,lib/pkgconfig,share} || fail "a file names the build"

builds_and_runs -G Ninja "-DCMAKE_PREFIX_PATH=$prefix"
uses_runtime_of "$prefix"
if has_cuda; then
    nm -C build/app | grep saxpy_cuda >/dev/null || fail "the CUDA variant was not built"
fi

run cmake --build build --target kernels-train
printed "saxpy: " "offset: "
run "$prefix/bin/tutti" models
printed saxpy_omp offset_cpu
run "$prefix/bin/tutti" verify --build-dir build --budget 1 --only saxpy
printed "saxpy_omp"
not_printed "offset: "
run "$prefix/bin/tutti" train offset.xml --build-dir build --budget 1
exits_with 1 "$prefix/bin/tutti" train kernel --build-dir build
printed "did you mean 'kernels'?"

cat >plain.c <<'END'
#include <tutti/runtime.h>
int main(void) { tutti_start(); tutti_shutdown(); return 0; }
END
flags=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs tutti)
eval "run cc plain.c $flags -o plain"
run ./plain

# The library of ready components, and an example as a project of its own.
run cmake -S "$applications/../../examples/spmv" -B spmv -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" -DCMAKE_BUILD_TYPE=Debug
run cmake --build spmv
run spmv/spmv --size 2
printed_lines 'sum_abs_y 9.500000000000e+00'
