#!/usr/bin/env bash
# Several component libraries in one program, static and shared, and components given to a program that exists.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=lib/project.sh
source "$applications/../consumer/lib/project.sh"

mkdir upper
cat >>CMakeLists.txt <<'END'
add_subdirectory(upper)
add_executable(several several.cpp own.cpp)
target_link_libraries(several upper)
tutti_add_components(several SOURCES own.cpp)
target_sources(several PRIVATE own.cpp late.h)
add_custom_command(OUTPUT late.h COMMAND sleep 0.5 COMMAND touch late.h)
target_include_directories(several PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
tutti_add_components(private STATIC SOURCES private.cpp)
target_link_libraries(several private)
target_sources(private PRIVATE forgotten.cpp)
END
cat >upper/CMakeLists.txt <<'END'
tutti_add_components(upper SHARED SOURCES twice.cpp set_all.hpp DESCRIPTORS thrice.xml)
target_link_libraries(upper PUBLIC kernels)
target_include_directories(upper PUBLIC .)
set_target_properties(upper PROPERTIES CXX_VISIBILITY_PRESET hidden)
END
cat >upper/twice.hpp <<'END'
#pragma once
#include "saxpy.hpp"
#pragma tutti interface inout(y[n]) range(n: 1, 64)
__attribute__((visibility("default"))) void twice(int n, Real* y);
END
cat >upper/twice.cpp <<'END'
#include <vector>
#include "twice.hpp"
#include "components.hpp"
#pragma tutti variant(twice) tune(COPIES: 1, 2)
void twice_by_saxpy(int n, Real* y) { saxpy(n, 1, std::vector<Real>(y, y + n), y); }
END
cat >upper/set_all.hpp <<'END'
#pragma once
#pragma tutti interface out(x[n])
template <class T> void set_all(int n, T value, T* x);
#pragma tutti variant(set_all) target(openmp)
template <class T> void set_all_openmp(int n, T value, T* x) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) x[i] = value;
}
END
cat >upper/thrice.xml <<'END'
<component><interface name="thrice"><parameter name="y" type="float*" accessMode="readwrite"/>
<implementation name="thrice_cpu" source="thrice.cpp" requires="offset"/></interface></component>
END
printf '%s\n' '#include "offset_wrapper.h"' 'void thrice_cpu(float* y) { *y *= 3; offset(1, y); }' >upper/thrice.cpp
printf '%s\n' '#include "late.h"' '#pragma tutti interface range(x: 1, 9)' 'int square(int x) { return x * x; }' >own.cpp
printf '%s\n' '#pragma tutti interface range(x: 1, 9)' 'static int square(int x) { return -x; }' 'int negate(int x) { return square(x); }' >private.cpp
printf '%s\n' '#pragma tutti variant(square)' 'int forgotten(int x) { return -x; }' >forgotten.cpp
cat >several.cpp <<'END'
#include <cstdio>
#include "components.hpp"
int square(int x), negate(int x);
int main() {
    std::vector<float> y(2);
    set_all(2, 5.f, y);
    twice(2, y);
    thrice(y.data());
    offset(2, y);
    std::printf("%g %g %d\n", y[0], y[1], square(7) + negate(9));
    tutti::wait();
    std::printf("%zu variants\n", tutti::stats().calls.size());
}
END
sed -i 's/ saxpy.cu / /' CMakeLists.txt

run cmake -S . -B build -G Ninja "-DCMAKE_PREFIX_PATH=$built"
printed "The variants in forgotten.cpp are not used"
for shared in OFF ON; do
    builds_and_runs -G Ninja "-DCMAKE_PREFIX_PATH=$built" -DBUILD_SHARED_LIBS=$shared -DCMAKE_POSITION_INDEPENDENT_CODE=ON
    TUTTI_VARIANT=twice_by_saxpy:COPIES=2,saxpy_cpu run build/several
    printed_lines "230 110 40" "6 variants"
done
run "$tutti" train --build-dir build --budget 2
printed "saxpy: " "twice: " "square: "

printf '%s\n' '#include "saxpy.hpp"' '#pragma tutti variant(saxpy)' 'void late(int, Real, const Real*, Real*) {}' >>upper/twice.cpp
exits_with 1 cmake --build build
printed "'saxpy' belongs to a library that this one links"
