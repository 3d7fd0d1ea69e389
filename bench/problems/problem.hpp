// One call of a library component, with its operands on plain memory or in containers.
#pragma once

#include <span>

#include "components.hpp"
#include "shapes.hpp"

/// Each kernel uses some of the arrays, and leaves the rest empty.
template <template <class> class Array>
struct Problem {
    Kernel kernel = Kernel::gemm;
    /// m, n and k; rows, columns and entries; rows and columns; n and bins; or n.
    std::array<int, 3> sizes = {};
    std::string name;

    Array<double> a;  ///< also a matrix's values, the stencil's input, or what is summed
    Array<double> b;  ///< also x
    Array<float> keys;
    Array<int> row_offsets;
    Array<int> col_indices;

    Array<double> result;
    Array<float> sorted;
    Array<unsigned> counts;

    void call() {
        const auto [first, second, third] = sizes;
        switch (kernel) {
            case Kernel::gemm:
                return gemm(first, second, third, a, b, result);
            case Kernel::spmv:
                return spmv(first, second, third, a, row_offsets, col_indices, b, result);
            case Kernel::sort:
                return ::sort(first, keys, sorted);
            case Kernel::stencil:
                return stencil(first, second, centre, neighbour, a, result);
            case Kernel::reduce:
                return ::reduce(first, a, result);
            case Kernel::histogram:
                return histogram(first, keys, lowest_key, highest_key, second, counts);
        }
    }

    template <class Visit>
    void for_each_input(const Visit& visit) {
        visit(a), visit(b), visit(keys), visit(row_offsets), visit(col_indices);
    }

    template <class Visit>
    void for_each_output(const Visit& visit) {
        visit(result), visit(sorted), visit(counts);
    }

    static constexpr double centre = 0.6;
    static constexpr double neighbour = 0.1;
    static constexpr float lowest_key = -1;
    static constexpr float highest_key = 1;
};

template <class T>
using PlainArray = std::span<T>;

using PlainProblem = Problem<PlainArray>;
using HeldProblem = Problem<tutti::Vector>;

/// Copies of the operands, on the host.
inline HeldProblem in_containers(const PlainProblem& plain) {
    const auto copy = []<class T>(std::span<T> array) {
        return tutti::Vector<T>(array.begin(), array.end());
    };
    return {plain.kernel,
            plain.sizes,
            plain.name,
            copy(plain.a),
            copy(plain.b),
            copy(plain.keys),
            copy(plain.row_offsets),
            copy(plain.col_indices),
            copy(plain.result),
            copy(plain.sorted),
            copy(plain.counts)};
}
