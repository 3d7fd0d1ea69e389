#!/usr/bin/env bash
source "$(dirname "$0")/../applications/lib/common.sh"

cat >maths.hpp <<'END'
#pragma once
#include <cstddef>
namespace maths {
struct Point { float x, y; };
double length(std::size_t n, const Point* points, float weights[2]);
}
template <class T> void axpy(int n, T a, const T* x, T* y);
void ragged(float** rows);
inline int helper() { return 1; }
END
echo 'typedef struct { float v; } Dot; Dot blur(_Bool on, const Dot* restrict global, float* restrict out);' >blur.h
cat >main.cpp <<'END'
#include <cstdio>
#include "components.hpp"
int main() {
    float x = 2, y = 1;
    try {
        axpy(1, 3.f, &x, &y);
        std::printf("y = %g\n", y);
    } catch (const tutti::Error& error) {
        std::puts(error.what());
    }
}
END

run "$tutti" scaffold maths.hpp blur.h
printed "maths.hpp:8:6: note: 'ragged' cannot be a component" "wrote axpy/axpy_cuda.cu" "wrote blur/blur_openmp.c" \
    "wrote maths__length/length_opencl.cl"
not_printed helper
run xmllint --noout --schema "$applications/../../descriptors/component.xsd" ./*.xml ./*/*.xml
run cat axpy.xml maths__length.xml
printed 'name="x" type="const T*" accessMode="read"' 'name="y" type="T*" accessMode="readwrite"' \
    '<!-- TODO: add numElements' 'name="weights" type="float*" accessMode="readwrite" numElements="2"'

# The stubs compile as they are, and none pretends to have done its work.
run "$tutti" compose main.cpp axpy.xml blur.xml maths__length.xml -o build --build
for target in cpu openmp; do
    TUTTI_VARIANT=axpy_$target run build/main
    printed "axpy_$target is not written yet"
done

sed -i 's/throw .*/*y += a * *x;/' axpy/axpy_cpu.cpp
rm axpy/axpy_openmp.cpp
run "$tutti" -generateCompFiles=maths.hpp,blur.h -disableCUDA
printed_lines "kept axpy/axpy_cpu.cpp" "wrote axpy/axpy_openmp.cpp"
run make -C build
TUTTI_VARIANT=axpy_cpu run build/main
printed_lines "y = 7"

exits_with 1 "$tutti" scaffold maths.hpp --only ragged,length -o more
printed "maths.hpp:8:21: error: a pointer to pointers"
exits_with 1 "$tutti" scaffold maths.hpp --only lenght -o more
printed "no header declares 'lenght'"
echo 'void f(Unknown* x);' >broken.hpp
exits_with 1 "$tutti" scaffold maths.hpp broken.hpp -o more
printed "broken.hpp:1:8: error: unknown type name 'Unknown'"
[[ ! -e more ]] || fail "a failed run wrote something"

skip_without_opencl_device
TUTTI_VARIANT=axpy_opencl run build/main
printed "axpy_opencl is not written yet"
