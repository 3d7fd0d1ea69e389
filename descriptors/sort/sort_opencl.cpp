#include <cstddef>

#include "../common/opencl.hpp"
#include "../common/sizes.hpp"

namespace {

// GROUP, TILE and DIGITS in sort_digits.cl.
constexpr std::size_t group = 128;
constexpr std::size_t tile = group * 17;
constexpr std::size_t digits = 16;

constexpr std::size_t most_groups = 1024;

}  // namespace

void sort_opencl(int n, const float* keys, float* sorted) {
    using namespace tutti::library;
    if (n == 0) {
        return;
    }
    const std::size_t tiles = divide_up(n, tile);
    if (tiles == 1) {
        enqueue("sort_one_tile", line_of(1, group), n, keys, sorted);
        return;
    }
    const auto share = static_cast<cl_uint>(divide_up(tiles, most_groups) * tile);
    const auto groups = static_cast<cl_uint>(divide_up(n, share));
    auto* spare = tutti::scratch<float>(n);
    auto* counts = tutti::scratch<cl_uint>(digits * most_groups);

    // The number of passes is even, so the last one ends in `sorted`.
    const float* from = keys;
    for (cl_uint shift = 0; shift < 32; shift += 4) {
        float* to = from == spare ? sorted : spare;
        enqueue("sort_count", line_of(groups, group), n, share, shift, from, counts);
        enqueue("sort_place", line_of(1, group), groups, counts);
        enqueue("sort_deal", line_of(groups, group), n, share, shift, from, counts, to);
        from = to;
    }
}
