#!/usr/bin/env bash
# Which types and names reach Fortran, and a C function that Fortran 77 calls with no module.
source "$(dirname "$0")/../applications/lib/common.sh"
# shellcheck source=../applications/lib/fortran.sh
source "$applications/lib/fortran.sh"

copy_application ../authoring/fortran
FFLAGS+=" -std=f2008"
run "$tutti" compose main.f90 legacy.f types.h variants.c templates.hpp templates.cpp --build
printed "Fortran cannot call 'either': 'Either' is a union" \
    "Fortran cannot call 'tight': 'struct Tight' is packed" \
    "Fortran cannot call 'twin': 'twin' and 'Twin' would all be 'twin' there" "Fortran cannot call 'Twin'" \
    "Fortran cannot call '_private': a name must begin with a letter" \
    "Fortran cannot call 'algebra::same': it is a template; list its instances"
run gfortran -std=f2018 -pedantic -fsyntax-only tutti-glue/tutti-runtime.f90 tutti-glue/tutti-components.f90
rm ./*.mod
run ./main
printed_lines "add_up T -20" "turn -4 0 -8 6" "weigh 7050" "digits 654321" "last_of c" \
    "bump 11 12 3" "grow 3 6 -2 6 8" "daxpy 7 12"
exits_with 1 ./main fail
printed "tutti: error: " "nothing grows"

run "$tutti" train --budget 2 -- ./main
run "$tutti" models
printed "*n 37"

# The module follows a typedef, and the compiler notices one that compose did not see.
sed -i 's/^typedef long Index;/#ifndef INDEX\n#define INDEX long\n#endif\ntypedef INDEX Index;/' types.h
exits_with 2 make CFLAGS=-DINDEX=short tutti-glue/types.o
printed "tutti compose saw another Index"
sed -i 's/INDEX long/INDEX int/' types.h
exits_with 2 make tutti-glue/main-fortran.o
printed "passed INTEGER(8) to INTEGER(4)"
