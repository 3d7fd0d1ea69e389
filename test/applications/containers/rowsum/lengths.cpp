#include <tutti/variant.h>

#include <cstdio>
#include <vector>

static void measure_rows(int rows, const int* offsets, const float* /*cells*/, float* /*sums*/) {
    std::puts("measuring rows");
    auto& lengths = tutti::keep<std::vector<int>>();
    for (int row = 0; row < rows; ++row) {
        lengths.push_back(offsets[row + 1] - offsets[row]);
    }
}
