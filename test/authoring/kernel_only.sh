#!/usr/bin/env bash
# OpenCL variants that are only a kernel and a launch size, and kernels that do not fit their interface.
source "$(dirname "$0")/../applications/lib/common.sh"

cat >flip.h <<'END'
typedef double Real;
#pragma tutti interface in(a[rows][cols]) out(b[cols][rows])
void flip(int rows, int cols, Real by, const Real* a, Real* b);
END
cat >flip.cl <<'END'
typedef double real;
#pragma tutti variant(flip) launch(width, rows) group(SIDE, SIDE) local(tile[SIDE * SIDE])
#pragma tutti variant tune(SIDE: 2, 4) when(width > 1)
__kernel __attribute__((reqd_work_group_size(SIDE, SIDE, 1)))
void flip(int rows, int width, real by, __global const real* a, __global real* b, __local real* tile) {
    const int x = get_global_id(0), y = get_global_id(1), own = get_local_id(1) * SIDE + get_local_id(0);
    tile[SIDE * SIDE - 1 - own] = x < width && y < rows ? a[y * width + x] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x < width && y < rows) b[x * rows + y] = by * tile[SIDE * SIDE - 1 - own];
}
END
cat >main.c <<'END'
#include <stdio.h>
#include "flip.h"
int main(void) {
    Real a[] = {1, 2, 3, 4, 5, 6}, b[6];
    flip(0, 3, 10, a, b);
    flip(2, 3, 10, a, b);
    for (int i = 0; i < 6; ++i) printf("%g%c", b[i], i < 5 ? ' ' : '\n');
}
END
"$tutti" check flip.h flip.cl >"$log" 2>&1 || true
skip_without_variant flip_opencl

# $1 edits the kernel, and $2 is the message.
refuses() {
    sed "$1" flip.cl >wrong.cl
    exits_with 1 "$tutti" check flip.h wrong.cl
    grep -q "^wrong.cl:[0-9]*:[0-9]*: error: .*$2" "$log" || fail "'$2' was not reported"
}
refuses 's/real by, //' "must take the 5 parameters of 'flip'"
refuses 's/int rows/uint rows/' "'rows' has the type 'uint', and 'int' in the interface"
refuses 's/real\* b/float* b/' "'b' has the type 'float', and 'Real' in the interface; write 'double'"
refuses 's/int rows, int width/int width, int rows/' "'rows' is parameter 2 here, and 1 in the interface"
refuses 's/real by/__global real* by/' "'by' is a value in the interface"
refuses 's/const real/real/' "'a' is only read"
refuses 's/ local(.*//' "'tile' has no length"
refuses 's/local(tile/local(other/' "has no __local parameter 'other'"
refuses 's/group(SIDE, SIDE)/group(SIDE)/' "differ in their dimensions"
refuses 's/launch(width, rows)//' "needs its number of items"
refuses 's/launch(width, rows)/launch(a[0], rows)/' "'a' is on the device"
refuses 's/launch(width/launch(widht/' "did you mean 'width'"
refuses 's/launch(width/launch(count/' "'count' is unknown outside the kernel's file"
# shellcheck disable=SC2016 # the $ is for sed
refuses 's/group(SIDE,/group(WIDE,/; $ a #define WIDE 4' "'WIDE' is unknown outside the kernel's file"
refuses 's/^__kernel //' "no kernel follows this pragma"

printf '%s\n' 'struct Row { int n; float* x; };' '#pragma tutti interface inout(row.x[row.n])' 'void flip(struct Row row);' >row.h
exits_with 1 "$tutti" check row.h flip.cl
printed "'flip' names members of a struct, so a kernel alone cannot be its variant"

printf '%s\n' '#pragma tutti interface out(mask[n])' 'void mark(int n, bool on, bool* mask);' >mark.hpp
printf '%s\n' '#pragma tutti variant(mark) launch(n)' 'kernel void mark(int n, char on, global char* mask) {}' >mark.cl
run "$tutti" check mark.hpp mark.cl
sed -i 's/char\*/bool*/' mark.cl
exits_with 1 "$tutti" check mark.hpp mark.cl
printed "'mask' has the type 'bool', and 'bool' in the interface; write 'char'"

run "$tutti" compose main.c flip.h flip.cl --build
run "$tutti" describe flip.h flip.cl -o -
printed 'launch="width, rows" group="SIDE, SIDE" local="tile[SIDE * SIDE]"'
skip_without_opencl_device
for side in 2 4; do
    TUTTI_VARIANT=flip_opencl:SIDE=$side run ./main
    printed_lines "10 40 20 50 30 60"
done

# Kernels share a file, though only one is tuned, and macros stand for their qualifiers.
mkdir shared
cat >shared/add.h <<'END'
#pragma tutti interface in(x[n]) inout(y[n])
void add(int n, const float* x, float* y);
END
cat >shared/add.cl <<'END'
#ifdef __OPENCL_VERSION__
#define RESTRICT restrict
#else
#define RESTRICT __restrict__
#endif
#define KERNEL __kernel
#define GLOBAL __global
#define IN GLOBAL const
#define WANTED_GAIN GAIN
#if WANTED_GAIN == 0
#undef WANTED_GAIN
#define WANTED_GAIN 1
#endif
#pragma tutti variant(add) launch(n)
KERNEL void add_plain(int n, IN float* RESTRICT x, GLOBAL float* RESTRICT y) { y[get_global_id(0)] += WANTED_GAIN * x[0]; }
#pragma tutti variant(add) launch(n) group(BLOCK) tune(BLOCK: 2, 4) tune(GAIN: 100)
KERNEL __attribute__((reqd_work_group_size(BLOCK, 1, 1))) void add_tiles(int n, IN float* x, GLOBAL float* y) {
    if (get_global_id(0) < n) y[get_global_id(0)] += WANTED_GAIN * x[0] + BLOCK;
}
END
cat >shared/main.c <<'END'
#include <stdio.h>
#include "add.h"
int main(void) {
    float x = 3, y = 0;
    add(1, &x, &y);
    printf("%g\n", y);
}
END
run "$tutti" compose shared/{main.c,add.h,add.cl} -o shared/built --build
TUTTI_VARIANT=add_plain run shared/built/main
printed_lines 3
TUTTI_VARIANT=add_tiles:BLOCK=4:GAIN=100 run shared/built/main
printed_lines 304
sed -i 's/WANTED_GAIN \* x\[0\]; }/BLOCK; }/' shared/add.cl
run make -C shared/built
TUTTI_VARIANT=add_plain exits_with 1 shared/built/main
printed "undeclared identifier 'BLOCK'"

# Only the kernel's compiler knows its typedefs.
sed -i 's/typedef double/typedef long/' flip.cl
run make
exits_with 1 ./main
printed "a_of_flip_must_be_double"
