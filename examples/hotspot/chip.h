#ifndef HOTSPOT_CHIP_H
#define HOTSPOT_CHIP_H

#include "step.h"

#ifdef __cplusplus
extern "C" {
#endif

extern const struct Material silicon;

/* A chip at the temperature of the air, with a pattern of busy and idle blocks. */
void lay_out_chip(int rows, int cols, float* power, float* kelvins);

/* Returns whichever of the last two arrays holds the result. */
float* simulate(int rows, int cols, int steps, const float* power, float* kelvins, float* spare);

#ifdef __cplusplus
}
#endif

#endif
