#include <cstdio>
#include <span>
#include <vector>

#include "include/grid.hpp"

// The wrappers need Grid.
#include "components.hpp"

namespace {

void show_refusal(Grid grid, std::vector<float>& cells) {
    try {
        ramp(grid, {0, 0}, cells);
    } catch (const tutti::Error& error) {
        std::printf("refused: %s\n", error.what());
    }
}

}  // namespace

int main() {
    tutti::Vector<float> cells(6);
    tutti::Vector<float> sums(2);
    tutti::Vector<int> offsets(3, 6);
    offsets.write()[0] = 0;
    offsets.write()[1] = 2;
    for (const float step : {1.0F, 10.0F}) {
        ramp(Grid(2, 3), {1, step}, cells);
        rowsum(2, offsets, cells, sums);
        std::printf("step %g: %g %g\n", step, sums.read()[0], sums.read()[1]);
    }
    offsets.write()[1] = 5;
    rowsum(2, offsets, cells, sums);
    std::printf("moved: %g %g\n", sums.read()[0], sums.read()[1]);

    std::vector<float> plain(4);
    const int halves[] = {0, 2, 4};
    float plain_sums[2];
    ramp(Grid(2, 2), {5, 1}, plain);
    rowsum(2, halves, std::span<const float>(plain), plain_sums);
    std::printf("plain: %g %g\n", plain_sums[0], plain_sums[1]);

    // In 32 bits, this product would be zero, and fit.
    show_refusal(Grid(65536, 65536), plain);
}
