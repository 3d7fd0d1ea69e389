/* A program with OpenMP of its own. The argument names what it does. */
#include <dirent.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "components.hpp"
#include "modes.h"

static cpu_set_t affinity_of(pid_t thread) {
    cpu_set_t own;
    sched_getaffinity(thread, sizeof own, &own);
    return own;
}

static int nth_processor(const cpu_set_t* of, int place) {
    for (int processor = 0;; ++processor) {
        if (CPU_ISSET(processor, of) && place-- == 0) {
            return processor;
        }
    }
}

static void pin_to(int processor) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(processor, &only);
    sched_setaffinity(0, sizeof only, &only);
}

static void print_team(int mode) {
    int seen[2];
    team(mode, seen);
    printf("%d threads on %d processors\n", seen[0], seen[1]);
}

/* Teams inline and on workers, with tasks in between. */
static void make_mixed_calls(void) {
    int seen[2];
    int count = 0;
    for (int round = 0; round < 5; ++round) {
        team(as_given, seen);
        tutti_region* region = tutti_region_begin();
        tutti_region_add(region, seen, sizeof seen);
        tutti_region_add(region, &count, sizeof count);
        linger(&count);
        team(as_given, seen);
        tutti_region_end(region);
    }
    print_team(as_given);
}

static void keep_settings(void) {
    omp_set_num_threads(3);
    omp_set_dynamic(1);
    omp_set_max_active_levels(2);
    omp_set_schedule(omp_sched_guided, 9);
    /* Enough of them for a short variant to get a shortcut. */
    for (int call = 0; call < 20; ++call) {
        print_team(meddling);
    }
    omp_sched_t schedule;
    int chunk = 0;
    omp_get_schedule(&schedule, &chunk);
    printf("threads %d, dynamic %d, levels %d, guided %d by %d\n", omp_get_max_threads(), omp_get_dynamic(),
           omp_get_max_active_levels(), schedule == omp_sched_guided, chunk);
}

static void keep_affinity(int pins) {
    const cpu_set_t all = affinity_of(0);
    cpu_set_t* before = calloc((size_t)omp_get_max_threads(), sizeof *before);
    int changed = 0;
#pragma omp parallel
    {
        if (pins) {
            pin_to(nth_processor(&all, omp_get_thread_num() % CPU_COUNT(&all)));
        }
        before[omp_get_thread_num()] = affinity_of(0);
    }
    make_mixed_calls();
#pragma omp parallel reduction(+ : changed)
    {
        const cpu_set_t now = affinity_of(0);
        changed += !CPU_EQUAL(&now, &before[omp_get_thread_num()]);
    }
    free(before);
    cpu_set_t used;
    CPU_ZERO(&used);
    DIR* threads = opendir("/proc/self/task");
    for (const struct dirent* entry; threads != NULL && (entry = readdir(threads)) != NULL;) {
        const cpu_set_t own = affinity_of(atoi(entry->d_name));
        CPU_OR(&used, &used, &own);
    }
    if (threads != NULL) {
        closedir(threads);
    }
    printf("%d threads moved; the process may use %d processors\n", changed, CPU_COUNT(&used));
}

static void keep_private_values(void) {
#ifdef THREADPRIVATE
    static int seed;
#pragma omp threadprivate(seed)
    int lost = 0;
    make_mixed_calls();
#pragma omp parallel
    seed = 100 + omp_get_thread_num();
    make_mixed_calls();
#pragma omp parallel reduction(+ : lost)
    lost += seed != 100 + omp_get_thread_num();
    printf("%d values lost\n", lost);
#endif
}

static void call_in_parallel(void) {
    int threads = 0;
    int count = 0;
#pragma omp parallel for num_threads(4) reduction(+ : threads, count)
    for (int call = 0; call < 40; ++call) {
        int seen[2];
        team(as_given, seen);
        threads += seen[0];
        linger(&count);
    }
    printf("40 calls ran %d threads and counted %d\n", threads, count);
    print_team(as_given);
}

static void* call_from_pinned_thread(void* unused) {
    cpu_set_t own = affinity_of(0);
    pin_to(nth_processor(&own, 0));
    print_team(as_given);
    own = affinity_of(0);
    printf("the caller stays on %d\n", CPU_COUNT(&own));
    return unused;
}

int main(int argc, char** argv) {
    const char* what = argc > 1 ? argv[1] : "";
    if (strcmp(what, "settings") == 0) {
        keep_settings();
    } else if (strcmp(what, "affinity") == 0 || strcmp(what, "pins") == 0) {
        keep_affinity(strcmp(what, "pins") == 0);
    } else if (strcmp(what, "private") == 0) {
        keep_private_values();
    } else if (strcmp(what, "parallel") == 0) {
        call_in_parallel();
    } else if (strcmp(what, "thread") == 0) {
        pthread_t thread;
        pthread_create(&thread, NULL, call_from_pinned_thread, NULL);
        pthread_join(thread, NULL);
    } else {
        for (int call = 0; call < 20; ++call) {
            print_team(strcmp(what, "clause") == 0 ? by_clause : by_function);
        }
    }
    return 0;
}
