#include <starpu.h>

#include "kernel.cuh"

extern "C" void diffuse_on_gpu(void** buffers, void* argument) {
    Material material;
    starpu_codelet_unpack_args(argument, &material);
    launch_diffusion(STARPU_MATRIX_GET_NY(buffers[0]), STARPU_MATRIX_GET_NX(buffers[0]), material,
                     (const float*)STARPU_MATRIX_GET_PTR(buffers[0]),
                     (const float*)STARPU_MATRIX_GET_PTR(buffers[1]),
                     (float*)STARPU_MATRIX_GET_PTR(buffers[2]), starpu_cuda_get_local_stream());
}
