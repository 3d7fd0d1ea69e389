#include <grid.hpp>

namespace {

void ramp_cpu(const Grid& grid, std::complex<float> start, float* cells) {
    for (int i = 0; i < grid.rows * grid.cols; ++i) {
        cells[i] = start.real() + start.imag() * i;
    }
}

}  // namespace
