#include <algorithm>
#include <cstddef>

#include "../common/opencl.hpp"
#include "../common/sizes.hpp"

void reduce_opencl(int n, const double* x, double* sum) {
    using namespace tutti::library;
    // GROUP and EACH in reduce_groups.cl.
    constexpr std::size_t group = 256;
    constexpr std::size_t each = 8;
    constexpr std::size_t most_groups = 2048;
    const std::size_t groups = std::min(divide_up(n, group * each), most_groups);
    if (groups <= 8) {  // too little to repay a second launch
        enqueue("reduce_groups", line_of(1, group), n, x, sum);
        return;
    }
    auto* sums = tutti::scratch<double>(most_groups);
    enqueue("reduce_groups", line_of(groups, group), n, x, sums);
    enqueue("reduce_groups", line_of(1, group), static_cast<cl_uint>(groups), sums, sum);
}
