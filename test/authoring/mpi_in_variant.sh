#!/usr/bin/env bash
# An MPI call in a variant is found with the real mpi.h, whose folder only the compiler's wrapper knows.
source "$(dirname "$0")/../applications/lib/common.sh"

command -v mpicc >/dev/null || skip "mpicc is not on PATH"
cat >total.c <<'END'
#include <mpi.h>

#pragma tutti interface inout(sum)
void total(double* sum) {
    *sum += MPI_Wtime();
#ifdef OVER_RANKS
    MPI_Allreduce(MPI_IN_PLACE, sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
#endif
}
END
export CC=mpicc
run "$tutti" check total.c
exits_with 1 "$tutti" check total.c --flags=-DOVER_RANKS
printed "total.c:7:5: error: 'total_cpu' calls MPI_Allreduce" "make the MPI call in the caller of 'total'"
