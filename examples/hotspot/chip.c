#include "chip.h"

const struct Material silicon = {0.2f, 0.001f, 0.05f, 300.0f};

void lay_out_chip(int rows, int cols, float* power, float* kelvins) {
    for (long row = 0; row < rows; ++row) {
        for (long col = 0; col < cols; ++col) {
            power[row * cols + col] = (row * 8 / rows + 2 * (col * 8 / cols)) % 5 == 0 ? 1.0f : 0.1f;
            kelvins[row * cols + col] = silicon.air_kelvins;
        }
    }
}
