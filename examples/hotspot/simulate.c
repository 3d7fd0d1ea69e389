#include "chip.h"

float* simulate(int rows, int cols, int steps, const float* power, float* kelvins, float* spare) {
    const struct Material material = silicon;
    for (int step = 0; step < steps; ++step) {
        diffuse(rows, cols, material, power, kelvins, spare);
        float* newest = spare;
        spare = kelvins;
        kelvins = newest;
    }
    return kelvins;
}
