#!/usr/bin/env bash
# A shared library with components may make calls while it is opened, and be closed while the runtime lives on.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/plugin.sh
source "$applications/lib/plugin.sh"

write_plugin '<implementation name="twice_cpu" source="work.c"/>' <<'END'
void twice_cpu(int* x) { *x *= 2; }
int work(int x) { twice(&x); return x; }
END
build_plugin twice_cpu
run ./host
printed_lines "42 in 1 call"

# The loader keeps its lock while it runs constructors. The task ends the team that the blocking call has started.
write_plugin '<implementation name="twice_openmp" source="work.c"><targetPlatform name="OPENMP"/></implementation>' <<'END'
#include <tutti/region.h>
void twice_openmp(int* x) {
#pragma omp parallel
#pragma omp single
    *x *= 2;
}
int work(int x) { increment(&x); return x; }
__attribute__((constructor)) static void warm_up(void) {
    int x = 1;
    twice(&x);
    tutti_region* region = tutti_region_begin();
    tutti_region_add(region, &x, sizeof x);
    increment(&x);
    twice(&x);
    tutti_region_end(region);
    printf("%d, then ", x);
}
END
build_plugin twice_openmp
STARPU_NCPU=2 run timeout 60 ./host
printed_lines "6, then 22 in 2 call"
