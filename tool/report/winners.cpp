#include "report/winners.hpp"

namespace tutti::tool::report {
namespace {

using runtime::Point;

constexpr std::size_t most_axes = 3;
constexpr double octaves_near_plane = 1;

WinnerMap::Cell winner_at(Table& table, const Point& at) {
    const std::vector<Figure> figures = table.figures_at(at);
    WinnerMap::Cell cell = {table.fastest(figures).value_or(0), true};
    for (std::size_t rival = 0; rival < figures.size(); ++rival) {
        if (rival != cell.column && table.columns()[rival].competes &&
            figures[rival].estimate.at_best() <= figures[cell.column].estimate.at_most()) {
            cell.is_sure = false;
        }
    }
    return cell;
}

WinnerMap map_of(Table& table, const std::vector<ContextAxis>& axes, const ContextAxis& x,
                 const ContextAxis& y) {
    Point at = table.point_at(0.5);
    WinnerMap map = {x, y, place_text(table, at, axes, {x, y}), {}, {}};
    for (std::size_t row = 0; row < WinnerMap::side; ++row) {
        y.move(at, WinnerMap::octaves_at(y, static_cast<double>(row)));
        for (std::size_t cell = 0; cell < WinnerMap::side; ++cell) {
            x.move(at, WinnerMap::octaves_at(x, static_cast<double>(cell)));
            map.cells.push_back(winner_at(table, at));
        }
    }
    const auto cell_of = [](const ContextAxis& axis, const Point& point) {
        return std::lround((point.octaves[axis.index] - axis.low) / (axis.high - axis.low) *
                           (WinnerMap::side - 1));
    };
    std::set<std::pair<long, long>> taken;
    for (const Point& point : sampled_points(table)) {
        const bool is_near = std::ranges::all_of(axes, [&](const ContextAxis& axis) {
            return axis.index == x.index || axis.index == y.index ||
                   std::abs(point.octaves[axis.index] - at.octaves[axis.index]) <= octaves_near_plane;
        });
        if (is_near && taken.emplace(cell_of(x, point), cell_of(y, point)).second) {
            map.sampled.emplace_back(point.octaves[x.index], point.octaves[y.index]);
        }
    }
    return map;
}

}  // namespace

std::vector<WinnerMap> winner_maps_of(Table& table) {
    if (std::ranges::count_if(table.columns(), &Column::competes) < 2) {
        return {};
    }
    const std::vector<ContextAxis> axes = axes_of(table);
    std::vector<WinnerMap> maps;
    for (std::size_t second = 1; second < std::min(axes.size(), most_axes); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            maps.push_back(map_of(table, axes, axes[first], axes[second]));
        }
    }
    return maps;
}

}  // namespace tutti::tool::report
