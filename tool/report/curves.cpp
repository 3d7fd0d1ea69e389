#include "report/curves.hpp"

namespace tutti::tool::report {
namespace {

using runtime::Point;

constexpr int steps = 96;
constexpr std::size_t most_points_shown = 150;
constexpr double octaves_near_line = 0.5;
constexpr double visits_per_octave = 4;

class Line {
public:
    explicit Line(Table& table) : table_(table), axes_(axes_of(table)) {
        std::ranges::copy_if(axes_, std::back_inserter(factors_), &ContextAxis::is_size);
        if (factors_.empty() && !axes_.empty()) {
            factors_ = {axes_[0]};
        }
    }

    const std::vector<ContextAxis>& factors() const { return factors_; }
    std::string place_of(const Point& at) const { return place_text(table_, at, axes_); }

    Point at(double share) const {
        Point point = table_.point_at(share);
        if (!factors_.empty() && !factors_[0].is_size) {
            factors_[0].move(point, std::lerp(factors_[0].low, factors_[0].high, share));
        }
        return point;
    }

    double octaves_of(const Point& point) const {
        double octaves = 0;
        for (const ContextAxis& axis : factors_) {
            octaves += point.octaves[axis.index];
        }
        return octaves;
    }

    /// Of the way to where the line has the same x.
    double share_of(const Point& point) const {
        const double first = octaves_of(at(0));
        const double last = octaves_of(at(1));
        return last > first ? std::clamp((octaves_of(point) - first) / (last - first), 0.0, 1.0) : 0;
    }

    bool passes_near(const Point& point) const {
        const Point nearest = at(share_of(point));
        return std::ranges::all_of(axes_, [&](const ContextAxis& axis) {
            return std::abs(point.octaves[axis.index] - nearest.octaves[axis.index]) <= octaves_near_line;
        });
    }

private:
    Table& table_;
    std::vector<ContextAxis> axes_;
    std::vector<ContextAxis> factors_;
};

/// Where they are too many, those on the curve are kept first.
std::vector<Measured> selection_of(std::vector<Measured> all) {
    std::ranges::sort(all, {},
                      [](const Measured& one) { return std::tuple(!one.is_on_curve, one.x, one.seconds); });
    const auto others = std::ranges::partition_point(all, &Measured::is_on_curve);
    std::vector<Measured> kept;
    for (const std::span<Measured> part : {std::span(all.begin(), others), std::span(others, all.end())}) {
        const std::size_t count = std::min(part.size(), most_points_shown - kept.size());
        for (std::size_t index = 0; index < count; ++index) {
            kept.push_back(part[index * (part.size() - 1) / std::max<std::size_t>(count - 1, 1)]);
        }
    }
    return kept;
}

void add_measured(const Column& column, const Line& line, Curve& curve) {
    std::vector<Measured> all;
    for (const auto& [threads, model] : column.by_threads) {
        for (const runtime::Cell& cell : model.cells()) {
            const auto step =
                std::lround(line.share_of(cell.at) * static_cast<double>(curve.figures.size() - 1));
            all.push_back({std::exp2(line.octaves_of(cell.at)), cell.typical, line.place_of(cell.at), threads,
                           cell.warmth == runtime::Warmth::cold,
                           line.passes_near(cell.at) && curve.figures[step].threads == threads});
        }
    }
    curve.points = all.size();
    curve.measured = selection_of(std::move(all));
}

/// How to read the calls of one kind: the places of values in their contexts.
struct Reading {
    std::vector<std::size_t> factors;
    std::vector<std::pair<std::size_t, double>> categories;  ///< with the value that each must have
};

std::optional<Reading> reading_of(const Kind& kind, const Words& factors, const Context& categories) {
    const auto place_of = [&](const std::string& name) {
        return static_cast<std::size_t>(std::ranges::find(kind.context, name) - kind.context.begin());
    };
    if (!std::ranges::all_of(factors,
                             [&](const std::string& name) { return contains(kind.context, name); })) {
        return std::nullopt;
    }
    Reading reading;
    std::ranges::transform(factors, std::back_inserter(reading.factors), place_of);
    for (const auto& [name, value] : categories) {
        if (contains(kind.context, name)) {
            reading.categories.emplace_back(place_of(name), value);
        }
    }
    return reading;
}

}  // namespace

Curves curves_of(Table& table) {
    const Line line(table);
    Curves result;
    std::ranges::transform(line.factors(), std::back_inserter(result.factors), &ContextAxis::name);
    result.first_place = line.place_of(line.at(0));
    result.last_place = line.place_of(line.at(1));
    result.curves.resize(table.columns().size());
    for (int step = 0; step <= (result.factors.empty() ? 0 : steps); ++step) {
        const Point at = line.at(static_cast<double>(step) / steps);
        const std::vector<Figure> figures = table.figures_at(at);
        result.xs.push_back(std::exp2(line.octaves_of(at)));
        for (std::size_t column = 0; column < figures.size(); ++column) {
            result.curves[column].figures.push_back(figures[column]);
        }
        result.first_leader = step == 0 ? table.fastest(figures) : result.first_leader;
    }
    for (std::size_t column = 0; column < result.curves.size(); ++column) {
        add_measured(table.columns()[column], line, result.curves[column]);
    }
    for (const Crossover& one : table.crossovers([&](double share) { return line.at(share); })) {
        const Point at = line.at(one.share);
        result.crossings.push_back({std::exp2(line.octaves_of(at)),
                                    table.figures_at(at)[one.from].estimate.seconds, one.from, one.to,
                                    line.place_of(at)});
    }
    return result;
}

std::vector<Visits> visits_of(const Trace& trace, const LearntComponent& component,
                              const Comparison& comparison, const Curves& curves) {
    Context categories = values_in(comparison.category);
    for (const Comparison& other : component.comparisons) {
        for (const auto& entry : values_in(other.category)) {
            categories.emplace(entry.first, 0);
        }
    }
    std::vector<std::optional<Reading>> readings(trace.kinds.size());
    std::ranges::transform(trace.kinds, readings.begin(),
                           [&](const Kind& kind) {
                               return kind.activity == Activity::call && kind.interface == comparison.table.subject().interface
                   ? reading_of(kind, curves.factors, categories)
                   : std::nullopt;
                           });
    std::map<std::pair<std::uint32_t, long>, std::pair<double, double>>
        sums;  // of calls, and of their octaves
    for (const Slice& slice : trace.slices) {
        const std::optional<Reading>& reading = readings[slice.kind];
        if (!reading) {
            continue;
        }
        const std::span<const double> values = trace.context_of(slice);
        double octaves = 0;
        for (const std::size_t place : reading->factors) {
            octaves += Point::of(values.subspan(place, 1)).octaves[0];
        }
        if (std::ranges::all_of(reading->categories,
                                [&](const auto& one) { return values[one.first] == one.second; })) {
            auto& [count, sum] = sums[{slice.kind, std::lround(octaves * visits_per_octave)}];
            count += 1;
            sum += octaves;
        }
    }
    std::vector<Visits> visits;
    visits.reserve(sums.size());
    for (const auto& [key, sum] : sums) {
        visits.push_back({runner_of(trace.kinds[key.first]), std::exp2(sum.second / sum.first), sum.first});
    }
    return visits;
}

}  // namespace tutti::tool::report
