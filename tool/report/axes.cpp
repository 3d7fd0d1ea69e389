#include "report/axes.hpp"

#include "models/layout.hpp"

namespace tutti::tool::report {
namespace {

using runtime::Point;

/// Less than this is no variation, and no departure from a line.
constexpr double octaves_of_noise = 0.3;

const std::string& name_of(const runtime::Subject& subject, const Point& at, std::size_t index) {
    return index < at.sizes ? subject.sizes[index] : subject.hints[index - at.sizes];
}

bool matters(Table& table, std::size_t index) {
    return std::ranges::any_of(table.columns(), [&](Column& column) {
        return std::ranges::any_of(column.by_threads,
                                   [&](auto& entry) { return entry.second.depends_on(index); });
    });
}

std::optional<ContextAxis::Follower> as_follower(const std::vector<Point>& points, std::size_t leader,
                                                 std::size_t index) {
    const auto [low, high] =
        std::ranges::minmax(points, {}, [&](const Point& at) { return at.octaves[leader]; });
    const double slope =
        (high.octaves[index] - low.octaves[index]) / (high.octaves[leader] - low.octaves[leader]);
    const double offset = low.octaves[index] - slope * low.octaves[leader];
    const bool follows = std::ranges::all_of(points, [&](const Point& at) {
        return std::abs(offset + slope * at.octaves[leader] - at.octaves[index]) < octaves_of_noise;
    });
    return follows ? std::optional(ContextAxis::Follower{index, slope, offset}) : std::nullopt;
}

bool moves(const std::vector<ContextAxis>& axes, std::size_t index) {
    return std::ranges::any_of(axes, [&](const ContextAxis& axis) {
        return axis.index == index ||
               std::ranges::count(axis.followers, index, &ContextAxis::Follower::index) > 0;
    });
}

}  // namespace

void ContextAxis::move(Point& point, double octaves) const {
    point.octaves[index] = octaves;
    for (const Follower& follower : followers) {
        point.octaves[follower.index] = follower.offset + follower.slope * octaves;
    }
}

std::vector<Point> sampled_points(Table& table) {
    std::vector<Point> points;
    for (const Column& column : table.columns()) {
        for (const auto& entry : column.by_threads) {
            std::ranges::transform(entry.second.cells(), std::back_inserter(points), &runtime::Cell::at);
        }
    }
    return points;
}

std::vector<ContextAxis> axes_of(Table& table) {
    const std::vector<Point> points = sampled_points(table);
    std::vector<ContextAxis> axes;
    for (std::size_t index = 0; !points.empty() && index < points[0].axes; ++index) {
        const auto [low, high] =
            std::ranges::minmax(points, {}, [&](const Point& at) { return at.octaves[index]; });
        const bool is_size = index < low.sizes;
        if (high.octaves[index] - low.octaves[index] < octaves_of_noise ||
            (!is_size && !matters(table, index))) {
            continue;
        }
        for (ContextAxis& axis : axes) {
            const auto follower = as_follower(points, axis.index, index);
            if (follower && !moves(axes, index)) {
                axis.followers.push_back(*follower);
            }
        }
        if (!moves(axes, index)) {
            axes.push_back({index, name_of(table.subject(), low, index), is_size, low.octaves[index],
                            high.octaves[index]});
        }
    }
    return axes;
}

std::string place_text(const Table& table, const Point& at, const std::vector<ContextAxis>& axes,
                       const std::vector<ContextAxis>& except) {
    Words parts;
    for (std::size_t index = 0; index < at.axes; ++index) {
        if ((index < at.sizes || moves(axes, index)) && !moves(except, index)) {
            const double value = at.value(index);
            const bool is_whole = value >= 100 || std::abs(value - std::round(value)) < 1e-6 * value;
            parts.push_back(name_of(table.subject(), at, index) + "=" +
                            size_text(is_whole ? std::round(value) : value));
        }
    }
    return joined(parts, ", ");
}

}  // namespace tutti::tool::report
