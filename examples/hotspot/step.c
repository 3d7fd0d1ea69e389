#include "cell.h"

static void diffuse_row(int rows, int cols, struct Material material, long row, const float* power,
                        const float* before, float* after) {
    const float* own = before + row * cols;
    const float* above = row > 0 ? own - cols : own;
    const float* below = row + 1 < rows ? own + cols : own;
    for (int col = 0; col < cols; ++col) {
        const float beside = own[col > 0 ? col - 1 : col] + own[col + 1 < cols ? col + 1 : col];
        after[row * cols + col] =
            cell_after(material, power[row * cols + col], own[col], above[col] + below[col] + beside);
    }
}

/* The function as it always was. It keeps its name, and so the program still builds without Tutti. */
#pragma tutti variant(diffuse) target(cpu)
void diffuse(int rows, int cols, struct Material material, const float* power, const float* before,
             float* after) {
    for (int row = 0; row < rows; ++row) {
        diffuse_row(rows, cols, material, row, power, before, after);
    }
}

#pragma tutti variant(diffuse) target(openmp)
void diffuse_openmp(int rows, int cols, struct Material material, const float* power, const float* before,
                    float* after) {
#pragma omp parallel for
    for (int row = 0; row < rows; ++row) {
        diffuse_row(rows, cols, material, row, power, before, after);
    }
}
