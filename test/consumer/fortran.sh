#!/usr/bin/env bash
# Fortran programs in a CMake project: two libraries, a program with components of its own, and rebuilding.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=../applications/lib/fortran.sh
source "$applications/lib/fortran.sh"
unset CFLAGS CXXFLAGS
FFLAGS+=" -std=f2008"

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(callers C Fortran)
find_package(Tutti REQUIRED)
set(CMAKE_Fortran_MODULE_DIRECTORY ${CMAKE_BINARY_DIR}/modules)
tutti_add_components(first STATIC SOURCES twice.c)
tutti_add_components(my-second SHARED SOURCES square.c)
add_executable(both both.f90)
target_link_libraries(both PRIVATE first my-second)
add_executable(own own.f90)
tutti_add_components(own SOURCES twice.c)
END
printf '%s\n' '#pragma tutti interface range(x: 1, 9)' 'int square(int x) { return x * x; }' >square.c
cat >both.f90 <<'END'
use first_components
use my_second_components
type(tutti_region) :: region
real, target :: y(2) = [1, 2]
region = tutti_region_begin()
call tutti_region_add(region, y)
call twice(2, y)
call tutti_region_end(region)
print '(i0, 1x, i0)', nint(y(2)), square(5)
end
END
printf '%s\n' 'use components' 'real :: y(1) = 21' 'call twice(1, y)' "print '(i0)', nint(y)" 'end' >own.f90

for generator in Ninja 'Unix Makefiles'; do
    printf '%s\n' '#pragma tutti interface inout(y[n]) range(n: 1, 64)' \
        'void twice(int n, float* y) { while (n-- > 0) y[n] *= 2; }' >twice.c
    run cmake -S . -B "$generator" -G "$generator" "-DCMAKE_PREFIX_PATH=$(dirname "$tutti")/.."
    run cmake --build "$generator" --parallel 2
    run "$generator/both"
    printed_lines "4 25"
    run "$generator/own"
    printed_lines 42
    run cmake --build "$generator"
    not_printed Building
    run "$tutti" train --build-dir "$generator" own first --budget 0.5
    printed "twice: "

    sed -i 's/float/double/' twice.c
    cmake --build "$generator" --target both >"$log" 2>&1 && fail "the caller was not compiled again"
    printed "passed REAL(4) to REAL(8)"
done
