#include "sparse_matrix.hpp"

#include <algorithm>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <string>
#include <tuple>

namespace {

// A double, so that the caller's product cannot overflow.
void require_indexable(double count, const std::string& what) {
    constexpr int most = std::numeric_limits<int>::max();
    if (count >= most) {
        throw std::length_error(what + " is too large: rows, columns and entries must stay under " +
                                std::to_string(most));
    }
}

}  // namespace

SparseMatrix assemble(int rows, int cols, std::vector<Entry> entries) {
    std::ranges::sort(entries, {}, [](const Entry& entry) { return std::tie(entry.row, entry.col); });
    SparseMatrix matrix{rows, cols, std::vector<int>(rows + std::size_t{1}), {}, {}};
    for (const Entry& entry : entries) {
        int& row_length = matrix.row_offsets[entry.row + 1];
        if (row_length > 0 && matrix.col_indices.back() == entry.col) {
            matrix.values.back() += entry.value;
        } else {
            matrix.col_indices.push_back(entry.col);
            matrix.values.push_back(entry.value);
            ++row_length;
        }
    }
    std::partial_sum(matrix.row_offsets.begin(), matrix.row_offsets.end(), matrix.row_offsets.begin());
    return matrix;
}

SparseMatrix laplacian(int side) {
    require_indexable(5.0 * side * side, "a grid of side " + std::to_string(side));
    SparseMatrix matrix;
    matrix.rows = matrix.cols = side * side;
    const auto add_if = [&](bool is_inside, int col, double value) {
        if (is_inside) {
            matrix.col_indices.push_back(col);
            matrix.values.push_back(value);
        }
    };
    for (int row = 0; row < matrix.rows; ++row) {
        add_if(row >= side, row - side, -1);
        add_if(row % side > 0, row - 1, -1);
        add_if(true, row, 4);
        add_if(row % side < side - 1, row + 1, -1);
        add_if(row < matrix.rows - side, row + side, -1);
        matrix.row_offsets.push_back(static_cast<int>(matrix.values.size()));
    }
    return matrix;
}

SparseMatrix repeat_along_diagonal(const SparseMatrix& block, std::int64_t copies) {
    require_indexable(static_cast<double>(copies) * std::max({1, block.rows, block.cols, block.entries()}),
                      "the matrix, repeated " + std::to_string(copies) + " times,");
    SparseMatrix matrix;
    matrix.row_offsets.reserve(copies * block.rows + 1);
    matrix.col_indices.reserve(copies * block.entries());
    matrix.values.reserve(copies * block.entries());
    for (std::int64_t copy = 0; copy < copies; ++copy) {
        const int entries_before = matrix.entries();
        for (int row = 0; row < block.rows; ++row) {
            matrix.row_offsets.push_back(entries_before + block.row_offsets[row + 1]);
        }
        for (const int col : block.col_indices) {
            matrix.col_indices.push_back(matrix.cols + col);
        }
        matrix.values.insert(matrix.values.end(), block.values.begin(), block.values.end());
        matrix.rows += block.rows;
        matrix.cols += block.cols;
    }
    return matrix;
}
