#include <cstddef>

#include "../common/opencl.hpp"
#include "../common/sizes.hpp"

namespace {

// SIDE and TILE in gemm_tiles.cl.
constexpr std::size_t side = 16;
constexpr std::size_t tile = 64;

}  // namespace

void gemm_opencl(int m, int n, int k, const double* a, const double* b, double* c) {
    using namespace tutti::library;
    if (m > 0 && n > 0) {
        enqueue("gemm_tiles", {{divide_up(n, tile), divide_up(m, tile)}, {side, side}}, m, n, k, a, b, c);
    }
}
