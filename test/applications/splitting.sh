#!/usr/bin/env bash
# A program in C has calls split that exceed its device, and `tutti verify` finds a split that changes results.
source "$(dirname "$0")/lib/common.sh"

cat >main.xml <<'END'
<component>
  <implementation name="main" source="main.c"/>
  <interface name="number" split="n" cost="1 + log2(2.0 + i)" reduce="max: last">
    <parameter name="n" type="long" range="8,64"/>
    <parameter name="x" type="int*" accessMode="overwrite" numElements="n"/>
    <parameter name="last" type="int*" accessMode="overwrite"/>
    <implementation name="number_cpu" source="host.c" prepare="find_start: n"/>
    <implementation name="number_opencl" source="device.c, number.cl"/>
  </interface>
  <interface name="differ" split="n" halo="x: 1">
    <parameter name="n" type="int" range="8,64"/>
    <parameter name="x" type="const double*" numElements="n"/>
    <parameter name="y" type="double*" accessMode="overwrite" numElements="n"/>
    <implementation name="differ_cpu" source="host.c"/>
  </interface>
</component>
END
cat >host.c <<'END'
#include <tutti/variant.h>
void find_start(long n, int* x, int* last) {
    (void)n, (void)x, (void)last;
    *(long*)tutti_keep_memory(sizeof(long)) = tutti_part_start();
}
void number_cpu(long n, int* x, int* last) {
    for (long i = 0; i < n; ++i) x[i] = *last = (int)(*(long*)tutti_prepared() + i);
}
void differ_cpu(int n, const double* x, double* y) {
    for (int i = 0; i < n; ++i) y[i] = i > 0 ? x[i] - x[i - 1] : 0;
}
END
cat >device.c <<'END'
#include <CL/cl.h>
#include <tutti/variant.h>
void number_opencl(long n, int* x, int* last) {
    cl_kernel kernel = tutti_opencl_kernel("number");
    const cl_int start = (cl_int)tutti_part_start();
    const size_t items = (size_t)n;
    clSetKernelArg(kernel, 0, sizeof start, &start);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &x);
    clSetKernelArg(kernel, 2, sizeof(cl_mem), &last);
    clEnqueueNDRangeKernel(tutti_opencl_queue(), kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}
END
cat >number.cl <<'END'
__kernel void number(int start, __global int* x, __global int* last) {
    const int i = get_global_id(0);
    x[i] = start + i;
    if (i + 1 == get_global_size(0)) *last = start + i;
}
END
cat >main.c <<'END'
#include <stdio.h>
#include "components.hpp"
enum { size = 3000017 };
static int x[size];
int main(void) {
    int last = 0, wrong = 0;
    number(size, x, &last);
    for (int i = 0; i < size; ++i) wrong += x[i] != i;
    printf("%d wrong, the last is %d\n", wrong, last);
    return 0;
}
END

run "$tutti" verify main.xml --budget 1 --disable-target opencl
cp main.xml right.xml
sed -i 's/ halo="x: 1"//; s/max: last/min: last/' main.xml
exits_with 1 "$tutti" verify main.xml --budget 1 --disable-target opencl
printed "differ: variant 'differ_cpu' differs when its call is split, so \`split\`, \`halo\` or \`reduce\` is wrong: y[" \
    "number: variant 'number_cpu' differs when its call is split"

cp right.xml main.xml
run "$tutti" compose main.xml --build
skip_without_variant number_opencl
skip_without_opencl_device
export STARPU_NCPU=0 STARPU_NCUDA=0 STARPU_NOPENCL=1 STARPU_LIMIT_OPENCL_MEM=8
run ./main
printed_lines "0 wrong, the last is 3000016"
TUTTI_VARIANT=number_opencl exits_with 1 ./main
printed "no variant can run this call"
