// Which variant is predicted to be fastest, over two values of the context.
#pragma once

#include "report/axes.hpp"

namespace tutti::tool::report {

struct WinnerMap {
    static constexpr std::size_t side = 40;

    struct Cell {
        std::size_t column = 0;
        bool is_sure = false;  ///< no rival could be faster, within the doubts of the two

        bool operator==(const Cell&) const = default;
    };

    /// The first and the last cell are centred on an axis's ends.
    static double octaves_at(const ContextAxis& axis, double cell) {
        return std::lerp(axis.low, axis.high, cell / (side - 1));
    }

    ContextAxis x;
    ContextAxis y;
    std::string fixed;                               ///< the other values
    std::vector<Cell> cells;                         ///< by rows, from the least y
    std::vector<std::pair<double, double>> sampled;  ///< about in this plane, in octaves; at most one a cell
};

/// For the first three pairs of axes. None unless there are two axes and two rivals.
std::vector<WinnerMap> winner_maps_of(Table& table);

}  // namespace tutti::tool::report
