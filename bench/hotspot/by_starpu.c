/* The example's simulate.c for plain StarPU, with the same three variants: the glue that Tutti spares. */
#include <starpu.h>
#include <stdlib.h>

#include "chip.h"

void diffuse_openmp(int rows, int cols, struct Material material, const float* power, const float* before,
                    float* after);
void diffuse_on_gpu(void** buffers, void* argument) __attribute__((weak));

static void diffuse_on_host(__typeof__(diffuse)* variant, void** buffers, void* argument) {
    const int rows = (int)STARPU_MATRIX_GET_NY(buffers[0]);
    const int cols = (int)STARPU_MATRIX_GET_NX(buffers[0]);
    const float* power = (const float*)STARPU_MATRIX_GET_PTR(buffers[0]);
    const float* before = (const float*)STARPU_MATRIX_GET_PTR(buffers[1]);
    float* after = (float*)STARPU_MATRIX_GET_PTR(buffers[2]);
    struct Material material;
    starpu_codelet_unpack_args(argument, &material);
    variant(rows, cols, material, power, before, after);
}

static void diffuse_on_one_core(void** buffers, void* argument) {
    diffuse_on_host(diffuse, buffers, argument);
}

static void diffuse_on_all_cores(void** buffers, void* argument) {
    diffuse_on_host(diffuse_openmp, buffers, argument);
}

static struct starpu_perfmodel model = {.type = STARPU_HISTORY_BASED, .symbol = "diffuse"};

static struct starpu_codelet codelet = {.cpu_funcs = {diffuse_on_one_core, diffuse_on_all_cores},
                                        .cuda_funcs = {diffuse_on_gpu},
                                        .cuda_flags = {STARPU_CUDA_ASYNC},
                                        .nbuffers = 3,
                                        .modes = {STARPU_R, STARPU_R, STARPU_W},
                                        .model = &model};

static starpu_data_handle_t handle_of(int rows, int cols, const float* cells) {
    starpu_data_handle_t handle;
    starpu_matrix_data_register(&handle, STARPU_MAIN_RAM, (uintptr_t)cells, cols, cols, rows, sizeof *cells);
    return handle;
}

float* simulate(int rows, int cols, int steps, const float* power, float* kelvins, float* spare) {
    struct starpu_conf configuration;
    starpu_conf_init(&configuration);
    configuration.sched_policy_name = "dmda";
    /* One worker, whose team may use every core. */
    configuration.ncpus = 1;
    setenv("STARPU_WORKERS_NOBIND", "1", 1);
    int status = starpu_init(&configuration);
    STARPU_CHECK_RETURN_VALUE(status, "starpu_init")
    starpu_data_handle_t handles[] = {handle_of(rows, cols, kelvins), handle_of(rows, cols, spare),
                                      handle_of(rows, cols, power)};
    for (int step = 0; step < steps; ++step) {
        status = starpu_task_insert(&codelet, STARPU_R, handles[2], STARPU_R, handles[step % 2], STARPU_W,
                                    handles[1 - step % 2], STARPU_VALUE, &silicon, sizeof silicon, 0);
        STARPU_CHECK_RETURN_VALUE(status, "starpu_task_insert")
    }
    for (int i = 0; i < 3; ++i) {
        starpu_data_unregister(handles[i]);
    }
    starpu_shutdown();
    return steps % 2 == 0 ? kelvins : spare;
}
