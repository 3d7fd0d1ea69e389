#include <algorithm>
#include <cstddef>

#include "../common/openmp.hpp"
#include "add_up.hpp"

// OpenMP's own reduction adds the threads' sums in the order in which they finish.
void reduce_openmp(int n, const double* x, double* sum) {
    using namespace tutti::library;
    const std::size_t parts = std::min(OpenMpTeam::size(), divide_up(n, 1024));
    const Scratch<double> sums(parts);
    OpenMpTeam::for_each(parts, [&](std::size_t part) {
        const std::size_t first = cut(n, parts, part);
        sums.data()[part] = add_up(x + first, cut(n, parts, part + 1) - first);
    });
    *sum = add_up(sums.data(), parts);
}
