#!/usr/bin/env bash
# A whole application in one short descriptor, which also uses the installed library.
source "$(dirname "$0")/lib/common.sh"

cat >main.xml <<'END'
<component>
  <implementation name="main" source="main.c" requires="scale, spmv"/>
  <interface name="scale">
    <parameter name="n" type="int"/>
    <parameter name="new" type="double*" accessMode="readwrite" numElements="n"/>
    <implementation name="scale_cpu" source="scale.c" flags="-Dstep=2"/>
    <implementation name="scale_omp" target="openmp" source="scale.c" flags="-Dstep=2" when="n }= 2"/>
  </interface>
</component>
END
cat >scale.c <<'END'
void scale_cpu(int n, double* x) {
    for (int i = 0; i < n; ++i) x[i] *= step;
}
void scale_omp(int n, double* x) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) x[i] *= step + 1;
}
END
cat >main.c <<'END'
#include <stdio.h>
#include "components.hpp"
int main(void) {
    const int offsets[] = {0, 2, 3}, columns[] = {0, 1, 1};
    double values[] = {1, 2, 3}, x[] = {1, 10}, y[2];
    scale(2, x);
    spmv(2, 2, 3, values, offsets, columns, x, y);
    printf("y = %g %g\n", y[0], y[1]);
}
END
run "$tutti" compose main.xml -disableCUDA -disableOpenCL --build
not_printed warning
TUTTI_VARIANT=scale_cpu,spmv_cpu run ./main
printed_lines "y = 42 60"
TUTTI_VARIANT=scale_omp,spmv_openmp run ./main
printed_lines "y = 63 90"

# The interface needed no folder, but make notices one.
mkdir scale
echo '<broken' >scale/late.xml
exits_with 2 make
printed "malformed XML"
