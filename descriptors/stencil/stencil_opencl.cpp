#include <cstddef>

#include "../common/opencl.hpp"
#include "../common/sizes.hpp"

void stencil_opencl(int rows, int cols, double centre, double neighbour, const double* in, double* out) {
    using namespace tutti::library;
    constexpr std::size_t group = 256;
    constexpr std::size_t strip_rows = 4;  // STENCIL_STRIP_ROWS in strip.h
    if (rows > 0 && cols > 0) {
        const std::size_t groups = divide_up(divide_up(rows, strip_rows) * cols, group);
        enqueue("stencil_strips", line_of(groups, group), rows, cols, centre, neighbour, in, out);
    }
}
