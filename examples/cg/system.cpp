#include "system.hpp"

#include <algorithm>
#include <stdexcept>

#include "../spmv/matrix_market.hpp"
#include "loops.hpp"

namespace cg {
namespace {

/// `list_row(row, add)` calls `add(column, value)` for each entry of a row. `name` is for messages.
template <class ListRow>
System build(const std::string& name, int all_rows, int rank, int ranks, const ListRow& list_row) {
    const Share share = share_of(all_rows, rank, ranks);
    const auto is_own = [share](int column) { return column >= share.first && column < share.end; };
    System system;
    system.all_rows = all_rows;
    system.first_row = static_cast<int>(share.first);
    for (int row = system.first_row; row < share.end; ++row) {
        double diagonal = 0;
        double b = 0;
        list_row(row, [&](int column, double value) {
            system.columns.push_back(column);
            system.values.push_back(value);
            if (!is_own(column)) {
                system.ghosts.push_back(column);
            }
            diagonal = column == row ? value : diagonal;
            b += value * exact_solution(column);
        });
        if (diagonal <= 0) {
            throw std::runtime_error(name + ": error: the diagonal is " +
                                     (diagonal == 0 ? "zero" : "negative") + " in row " +
                                     std::to_string(row + 1) + "; cg needs a positive definite matrix");
        }
        system.offsets.push_back(static_cast<int>(system.columns.size()));
        system.scaling.push_back(1 / diagonal);
        system.b.push_back(b);
    }
    std::vector<int>& ghosts = system.ghosts;
    std::ranges::sort(ghosts);
    ghosts.erase(std::unique(ghosts.begin(), ghosts.end()), ghosts.end());
    for (int& column : system.columns) {
        column =
            is_own(column)
                ? column - system.first_row
                : system.rows() + static_cast<int>(std::ranges::lower_bound(ghosts, column) - ghosts.begin());
    }
    return system;
}

}  // namespace

System read_system(const std::string& path, int rank, int ranks) {
    const SparseMatrix whole = read_matrix_market(path);
    if (whole.rows != whole.cols || whole.rows == 0) {
        throw std::runtime_error(path + ": error: the matrix has " + std::to_string(whole.rows) +
                                 " rows and " + std::to_string(whole.cols) +
                                 " columns; cg needs a square one that is not empty");
    }
    return build(path, whole.rows, rank, ranks, [&](int row, const auto& add) {
        for (int entry = whole.row_offsets[row]; entry < whole.row_offsets[row + 1]; ++entry) {
            add(whole.col_indices[entry], whole.values[entry]);
        }
    });
}

System poisson_system(int side, int rank, int ranks) {
    return build("cg", side * side * side, rank, ranks, [side](int row, const auto& add) {
        for (const int step : {side * side, side, 1}) {
            if (row / step % side > 0) {
                add(row - step, -1);
            }
        }
        add(row, 6);
        for (const int step : {1, side, side * side}) {
            if (row / step % side < side - 1) {
                add(row + step, -1);
            }
        }
    });
}

}  // namespace cg
