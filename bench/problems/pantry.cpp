#include "pantry.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "../../examples/spmv/matrix_market.hpp"

namespace {

/// From -1 up to 1, with no pattern that a branch predictor could learn.
double noise(std::uint64_t index) {
    for (int round = 0; round < 2; ++round) {
        index = (index + 1) * 0x9e3779b97f4a7c15;
        index ^= index >> 32U;
    }
    return static_cast<double>(index % (1U << 24U)) / (1U << 23U) - 1;
}

/// A band of `reach` columns to each side of the diagonal, under `full_rows` rows with no gaps.
SparseMatrix banded(int rows, int reach, int full_rows) {
    std::vector<Entry> entries;
    for (int row = 0; row < rows; ++row) {
        const int row_reach = row < full_rows ? rows : reach;
        for (int col = std::max(0, row - row_reach); col < std::min(rows, row + row_reach + 1); ++col) {
            entries.push_back({row, col, 1});
        }
    }
    return assemble(rows, rows, std::move(entries));
}

std::string times(const PlainProblem& problem, std::size_t count) {
    std::string text = std::to_string(problem.sizes[0]);
    for (std::size_t index = 1; index < count; ++index) {
        text += " x " + std::to_string(problem.sizes[index]);
    }
    return text;
}

}  // namespace

template <class T>
template <class Make>
std::span<T> Pantry::Stock<T>::first(std::size_t count, const Make& make) {
    if (count > size) {
        elements.reset();
        elements = std::make_unique_for_overwrite<T[]>(size = count);
#pragma omp parallel for schedule(static)
        for (std::size_t index = 0; index < count; ++index) {
            elements[index] = static_cast<T>(make(index));
        }
    }
    return {elements.get(), count};
}

Pantry::Pantry(const std::vector<std::string>& matrix_paths) {
    for (const std::string& path : matrix_paths) {
        matrices_.push_back({std::filesystem::path(path).stem(), read_matrix_market(path)});
        if (matrices_.back().block.entries() == 0) {
            throw std::runtime_error(path + " has no entries");
        }
    }
    if (matrix_paths.empty()) {
        matrices_.push_back({"grid", laplacian(9)});
        matrices_.push_back({"band", banded(300, 20, 0)});
        matrices_.push_back({"long_rows", banded(1500, 2, 3)});
    }
}

void Pantry::add_matrix(PlainProblem& problem, const Shape& shape) {
    Matrix& matrix = matrices_[shape.extents[1] % matrices_.size()];
    const SparseMatrix& block = matrix.block;
    const int weight = std::max({block.entries(), block.rows, block.cols});
    const int copies = shape.extents[0] / weight;
    const auto last_rows = static_cast<int>(
        std::ranges::lower_bound(block.row_offsets,
                                 std::max(1, std::min(shape.extents[0] % weight, block.entries()))) -
        block.row_offsets.begin());
    const int last_entries = block.row_offsets[last_rows];
    const int rows = copies * block.rows + last_rows;
    const int cols =
        copies * block.cols + 1 + std::ranges::max(std::span(block.col_indices).first(last_entries));
    const int entries = copies * block.entries() + last_entries;
    problem.sizes = {rows, cols, entries};
    problem.name = matrix.name + ", " + std::to_string(entries);
    problem.row_offsets = matrix.row_offsets.first(rows + 1, [&](int row) {
        return row / block.rows * block.entries() + block.row_offsets[row % block.rows];
    });
    problem.col_indices = matrix.col_indices.first(entries, [&](int entry) {
        return entry / block.entries() * block.cols + block.col_indices[entry % block.entries()];
    });
}

PlainProblem Pantry::problem(const Shape& shape) {
    PlainProblem made;
    made.kernel = shape.kernel;
    made.sizes = shape.extents;
    if (shape.kernel == Kernel::spmv) {
        add_matrix(made, shape);
    }
    const auto [first, second, third] = std::array<std::size_t, 3>{static_cast<std::size_t>(made.sizes[0]),
                                                                   static_cast<std::size_t>(made.sizes[1]),
                                                                   static_cast<std::size_t>(made.sizes[2])};
    const auto zero = [](std::size_t) { return 0; };
    const auto reals = [&](std::size_t in_a, std::size_t in_b, std::size_t in_result) {
        made.a = a_.first(in_a, noise);
        made.b = b_.first(in_b, [](std::size_t index) { return noise(~index); });
        made.result = result_.first(in_result, zero);
    };
    switch (shape.kernel) {
        case Kernel::gemm:
            made.name = times(made, 3);
            reals(first * third, third * second, first * second);
            break;
        case Kernel::spmv:
            reals(third, second, first);
            break;
        case Kernel::stencil:
            made.name = times(made, 2);
            reals(first * second, 0, first * second);
            break;
        case Kernel::reduce:
            made.name = times(made, 1);
            reals(first, 0, 1);
            break;
        case Kernel::sort:
            made.name = times(made, 1);
            made.keys = keys_.first(first, noise);
            made.sorted = sorted_.first(first, zero);
            break;
        case Kernel::histogram:
            made.name = times(made, 1) + " in " + std::to_string(second);
            made.keys = keys_.first(first, noise);
            made.counts = counts_.first(second, zero);
            break;
    }
    return made;
}

std::vector<PlainProblem> Pantry::problems(const std::vector<Shape>& shapes) {
    // The first pass grows the stocks, which moves them. From the largest down, that seldom happens.
    std::for_each(shapes.rbegin(), shapes.rend(), [&](const Shape& shape) { problem(shape); });
    std::vector<PlainProblem> all(shapes.size());
    std::ranges::transform(shapes, all.begin(), [&](const Shape& shape) { return problem(shape); });
    return all;
}
