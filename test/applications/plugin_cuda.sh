#!/usr/bin/env bash
# The runtime starts, with a GPU, in a constructor that the loader runs while it keeps its lock.
source "$(dirname "$0")/lib/common.sh"
# shellcheck source=lib/plugin.sh
source "$applications/lib/plugin.sh"

cat >twice.cu <<'END'
__global__ void double_it(int* x) { *x *= 2; }
void twice_cuda(int* x) { double_it<<<1, 1>>>(x); }
END
write_plugin '<implementation name="twice_cpu" source="work.c"/>' \
    '<implementation name="twice_cuda" source="twice.cu"/>' <<'END'
void twice_cpu(int* x) { *x *= 2; }
int work(int x) { twice(&x); return x; }
__attribute__((constructor)) static void warm_up(void) {
    int x = 1;
    increment(&x);
    printf("%d, then ", x);
}
END
build_plugin twice_cuda
skip_without_gpu
# The first start also measures the bus.
for _ in 1 2; do
    TUTTI_VARIANT=twice_cuda run timeout 30 ./host
    printed_lines "2, then 42 in 1 call"
done
