/* The arithmetic of one cell, for the host and the GPU. No heat crosses the chip's edge. */
#ifndef HOTSPOT_CELL_H
#define HOTSPOT_CELL_H

#include "step.h"

#ifdef __CUDACC__
__host__ __device__
#endif
    static inline float
    cell_after(struct Material material, float power, float own, float neighbours) {
    return own + material.to_neighbour * (neighbours - 4 * own) +
           material.to_air * (material.air_kelvins - own) + material.heating * power;
}

#endif
