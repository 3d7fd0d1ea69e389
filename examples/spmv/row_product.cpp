#include "row_product.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

namespace {

/// How many rows each rank gets, so that all have about as many entries.
std::vector<std::size_t> balanced_rows(const SparseMatrix& matrix) {
    const std::vector<int>& offsets = matrix.row_offsets;
    std::vector<std::size_t> ends;
    for (int rank = 1; rank < tutti::ranks(); ++rank) {
        const std::int64_t entries = std::int64_t{matrix.entries()} * rank / tutti::ranks();
        ends.push_back(std::ranges::lower_bound(offsets, entries) - offsets.begin());
    }
    ends.push_back(matrix.rows);
    std::adjacent_difference(ends.begin(), ends.end(), ends.begin());
    return ends;
}

template <class T>
tutti::Vector<T> take(std::vector<T>& values) {
    return tutti::Vector<T>(std::exchange(values, {}));
}

}  // namespace

RowProduct::RowProduct(SparseMatrix matrix) : squares_(tutti::Home::blocks(), tutti::ranks()) {
    const tutti::Home by_rows = tutti::Home::blocks(tutti::broadcast(balanced_rows(matrix)));
    a_ = {matrix.rows, matrix.cols, take(matrix.row_offsets), take(matrix.col_indices), take(matrix.values)};
    a_.set_home(tutti::Home(0));
    a_.set_home(by_rows);
    rows_ = by_rows.divide(a_.rows());
    for (const auto& [first, count] : rows_) {
        blocks_.push_back(a_.row_block(static_cast<int>(first), static_cast<int>(count)));
    }

    const tutti::Home of_x = a_.rows() == a_.cols() ? by_rows : tutti::Home::blocks();
    x_ = tutti::Vector<double>(of_x, a_.cols());
    y_ = tutti::Vector<double>(by_rows, a_.rows());
    const auto [first, count] = of_x.divide(a_.cols())[tutti::rank()];
    const auto own = x_.slice(first, count).write();
    for (std::size_t j = 0; j < count; ++j) {
        own[j] = 1 + static_cast<double>((first + j) % 7) / 8;
    }
}

void RowProduct::multiply() {
    // Each call would have x sent for itself, but this way all of it is under way before any call blocks.
    x_.fetch_to_all();
    for (std::size_t rank = 0; rank < blocks_.size(); ++rank) {
        if (const auto& block = blocks_[rank]; block.rows > 0) {
            spmv(block.rows, a_.cols(), block.nnz, block.values, block.row_offsets, block.col_indices, x_,
                 y_.slice(rows_[rank].first, rows_[rank].count));
        }
    }
}

double RowProduct::normalise() {
    const auto [first, count] = rows_[tutti::rank()];
    long double sum = 0;
    for (const long double element : y_.slice(first, count).read()) {
        sum += element * element;
    }
    squares_.modify();
    squares_[tutti::rank()] = sum;
    squares_.fetch_to(0);
    if (tutti::rank() == 0) {
        sum = std::accumulate(squares_.cbegin(), squares_.cend(), 0.0L);
    }
    // It decides when the loop ends, so every rank must have the very same bits.
    const double length = tutti::broadcast(static_cast<double>(std::sqrt(sum)));

    x_.modify();
    const auto from = y_.slice(first, count).read();
    const auto to = x_.slice(first, count).write();
    std::ranges::transform(from, to.begin(),
                           [&](double element) { return length > 0 ? element / length : 0; });
    return length;
}
