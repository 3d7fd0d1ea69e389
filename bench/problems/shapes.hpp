// The sizes that benchmarks draw for the library's components.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

enum class Kernel { gemm, spmv, sort, stencil, reduce, histogram };

inline constexpr std::array all_kernels = {Kernel::gemm,    Kernel::spmv,   Kernel::sort,
                                           Kernel::stencil, Kernel::reduce, Kernel::histogram};

/// The interface's name.
std::string name_of(Kernel kernel);

struct Shape {
    Kernel kernel = Kernel::gemm;
    /// m, n and k; rows and columns; n and bins; or n. For spmv, about how many entries, and of which matrix.
    std::array<int, 3> extents = {1, 1, 1};

    /// Grows with the time that it takes.
    double work() const;
};

/// The largest operand has from 16 elements up to `most_bytes`, log-uniformly: one draw in each of `count`
/// equal bands, so that few draws are spread out. The least work comes first.
std::vector<Shape> draw_shapes(Kernel kernel, int count, std::size_t most_bytes, unsigned seed);
