#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include "modes.h"

void team_openmp(int mode, int* seen) {
    cpu_set_t used;
    CPU_ZERO(&used);
    if (mode == by_function) {
        omp_set_num_threads(7);
    }
#pragma omp parallel num_threads(mode == by_clause ? 6 : omp_get_max_threads())
    {
        cpu_set_t own;
        sched_getaffinity(0, sizeof own, &own);
#pragma omp critical
        {
            seen[0] = omp_get_num_threads();
            CPU_OR(&used, &used, &own);
        }
    }
    seen[1] = CPU_COUNT(&used);
    if (mode == meddling) {
        omp_set_num_threads(1);
        omp_set_dynamic(0);
        omp_set_max_active_levels(5);
        omp_set_schedule(omp_sched_static, 1);
    }
}

/* Long enough to be a task, for which a spinning team is ended. */
void linger_cpu(int* count) {
    usleep(3000);
    ++*count;
}
