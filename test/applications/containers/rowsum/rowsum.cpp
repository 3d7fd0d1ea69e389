#include <tutti/variant.h>

#include <numeric>
#include <vector>

void rowsum_prepared(int rows, const int* offsets, const float* cells, float* sums) {
    const auto& lengths = tutti::prepared<std::vector<int>>();
    for (int row = 0; row < rows; ++row) {
        sums[row] = std::accumulate(cells + offsets[row], cells + offsets[row] + lengths[row], 0.0F);
    }
}
