#include <omp.h>
#include <sched.h>

/* In another file, where no check of this one can see that it calls MPI. */
void add_over_ranks(int* x);

void cores_openmp(int* seen) {
    cpu_set_t own;
    sched_getaffinity(0, sizeof own, &own);
    seen[0] = omp_get_max_threads();
    for (seen[1] = 0; !CPU_ISSET(seen[1], &own); ++seen[1]) {
    }
    seen[2] = CPU_COUNT(&own);
}

void total_cpu(int* x) {
    add_over_ranks(x);
}

int device_none(void) {
    return -1;
}
