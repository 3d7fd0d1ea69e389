/* A program with MPI of its own. The argument names what it does. */
#include <mpi.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>

#include "components.hpp"

void add_over_ranks(int* x) {
    MPI_Allreduce(MPI_IN_PLACE, x, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
}

/* An untrained call in a region is a task, and so shows a worker's processors. */
static void print_cores(int rank) {
    int seen[3];
    tutti_region* region = tutti_region_begin();
    tutti_region_add(region, seen, sizeof seen);
    cores(seen);
    tutti_region_end(region);
    cpu_set_t own;
    sched_getaffinity(0, sizeof own, &own);
    printf("rank %d: %d threads on %d from %d; the caller has %d\n", rank, seen[0], seen[2], seen[1],
           CPU_COUNT(&own));
}

static int own_barrier(MPI_Comm comm) {
    return comm == MPI_COMM_WORLD ? 42 : 0;
}

int (*barrier)(MPI_Comm) = MPI_Barrier;

enum { additions = 5000000 };

static void* add_up(void* count) {
    for (int added = 0; added < additions; ++added) {
        __atomic_fetch_add((int*)count, 1, __ATOMIC_RELAXED);
    }
    return NULL;
}

/* The guard must write neither to its caller's stack nor to the program's variables. */
__attribute__((noinline)) static void check_guard(void) {
    barrier = own_barrier;
    tutti_start();
    int count = 0;
    pthread_t adder;
    pthread_create(&adder, NULL, add_up, &count);
    while (pthread_tryjoin_np(adder, NULL) != 0) {
        MPI_Barrier(MPI_COMM_SELF);
    }
    printf("%d additions lost, and the pointer gives %d\n", additions - count, barrier(MPI_COMM_WORLD));
}

int main(int argc, char** argv) {
    const char* what = argc > 1 ? argv[1] : "";
    int rank = 0;
    if (strcmp(what, "without") == 0) {
        print_cores(rank);
        int has_started = 0;
        MPI_Initialized(&has_started);
        printf("MPI has started: %d\n", has_started);
        return 0;
    }
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int sum = rank + 1;
    if (strcmp(what, "cores") == 0) {
        print_cores(rank);
    } else if (strcmp(what, "device") == 0) {
        printf("rank %d: device %d\n", rank, device());
    } else if (strcmp(what, "learn") == 0) {
        omp_set_num_threads(rank + 1);
        int seen[3];
        cores(seen);
        cores(seen);
    } else if (strcmp(what, "guard") == 0) {
        check_guard();
    } else if (rank == 1) {
        total(&sum);
    }
    add_over_ranks(&sum);
    /* Half of these arguments are on the stack, which the guard must pass on. */
    int received = 0;
    MPI_Sendrecv(&sum, 1, MPI_INT, rank, 7, &received, 1, MPI_INT, rank, 7, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    printf("sum %d\n", received);
    MPI_Finalize();
    return 0;
}
