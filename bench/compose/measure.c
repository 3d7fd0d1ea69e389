/* usage: measure RUNS COMMAND...
 * Prints the median time of the command in milliseconds, and the peak memory of its largest process in MB. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { most_runs = 101 };

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static int succeeds(char** command) {
    const pid_t child = fork();
    if (child == 0) {
        execvp(command[0], command);
        perror(command[0]);
        _exit(1);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

int main(int argc, char** argv) {
    const int runs = argc > 2 ? atoi(argv[1]) : 0;
    if (runs < 1 || runs > most_runs) {
        fprintf(stderr, "usage: measure RUNS COMMAND..., with 1 to %d runs\n", most_runs);
        return 2;
    }
    double times_ms[most_runs];
    for (int run = 0; run < runs; ++run) {
        const double start_ms = now_ms();
        if (!succeeds(argv + 2)) {
            return 1;
        }
        times_ms[run] = now_ms() - start_ms;
    }
    qsort(times_ms, runs, sizeof *times_ms, ascending);
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%.1f %.1f\n", times_ms[runs / 2], (double)usage.ru_maxrss * 1024 / 1e6);
    return 0;
}
