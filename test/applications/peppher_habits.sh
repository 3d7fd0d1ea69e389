#!/usr/bin/env bash
# Sources that built with the original tool: prototypes of an interface, StarPU's types, short macros,
# a compiler named by a variable, and assembly.
source "$(dirname "$0")/lib/common.sh"

copy_application small
rm main.cpp saxpy/saxpy_omp.*
sed -i 's/type="int"/type="uint"/' saxpy.xml
cat >saxpy/saxpy_cpu.cpp <<'END'
#include <sys/types.h>
#define real float
#define rows 1
#define step 1
void saxpy_cpu(uint n, real a, const real* x, real* y) {
    for (uint i = 0; i < n * rows; i += step) y[i] += a * x[i];
}
END
echo 'void saxpy(unsigned n, float a, const float* x, float* y);' >saxpy.h
cat >step.c <<'END'
#include "saxpy.h"
extern int length;
void step(const float* x, float* y) { saxpy(length, 1, x, y); }
END
printf '%s\n' .data '.globl length' 'length: .long 2' '.section .note.GNU-stack,""' >length.s
cat >main.c <<'END'
#include "saxpy.h"
#include "peppher.h"
void step(const float* x, float* y);
int main(void) {
    float x[] = {1, 2}, y[] = {10, 20};
    PEPPHER_INITIALIZE();
    saxpy(2, 2, x, y);
    step(x, y);
    PEPPHER_SHUTDOWN();
    printf("y = %g %g\n", y[0], y[1]);
    return 0;
}
END

cp main.xml "$work/main.xml"
export MY_CXX=g++
# shellcheck disable=SC2016 # the variable is make's
for compiler in gcc '$(MY_CXX)'; do
    command="<compilation><compiler name='$compiler'/></compilation></sourceFile>"
    sources=$(printf "<sourceFile name='%s'>$command" main.c step.c length.s)
    sed "s|<sourceFile name=\"main.cpp\"/>|$sources|" "$work/main.xml" >main.xml
    run "$tutti" compose main.xml --build
    run ./main
    printed_lines "y = 13 26"
done
