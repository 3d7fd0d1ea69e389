#include "models/table.hpp"

#include <fmt/core.h>

#include "models/layout.hpp"

namespace tutti::tool {
namespace {

using runtime::Estimate;
using runtime::Model;
using runtime::Point;

constexpr int most_steps = 12;
constexpr int steps_to_find_crossovers = 256;
constexpr double doubt_worth_showing = 1.5;
/// A lead that is smaller than this is noise, and makes no crossover.
constexpr double clear_lead = 1.05;

Figure best_figure(Column& column, const Point& at) {
    Figure best;
    for (auto& [threads, model] : column.by_threads) {
        const Estimate estimate = model.predict(model.with_familiar_hints(at));
        if (!best.estimate.known() || estimate.seconds < best.estimate.seconds) {
            best = {estimate, threads};
        }
    }
    return best;
}

std::string figure_text(const Figure& figure, bool is_fastest) {
    return fmt::format("{}{}{}{}", figure.is_guess() ? "~" : "", time_text(figure.estimate.seconds),
                       figure.threads > 1 ? fmt::format(" ({}t)", figure.threads) : "",
                       is_fastest ? " *" : "");
}

}  // namespace

bool Figure::is_guess() const {
    return estimate.cold || estimate.doubt > doubt_worth_showing;
}

void Table::add(Column column, int threads, const Model& model) {
    auto found = std::ranges::find_if(
        columns_, [&](const Column& one) { return one.name == column.name && one.device == column.device; });
    (found == columns_.end() ? columns_.emplace_back(std::move(column)) : *found).by_threads[threads] = model;
    for (const runtime::Cell& cell : model.cells()) {
        sampled_.resize(cell.at.axes);
        for (std::size_t axis = 0; axis < cell.at.axes; ++axis) {
            sampled_[axis].insert(cell.at.value(axis));
        }
    }
}

void Table::print() {
    std::vector<Words> rows = {subject_.sizes, Words(subject_.sizes.size())};
    for (const Column& column : columns_) {
        rows[0].push_back(column.name);
        rows[1].push_back(column.device);
    }
    const int steps = static_cast<int>(std::min<double>(most_steps, std::round(octaves_spanned())));
    for (int step = 0; step <= steps; ++step) {
        rows.push_back(row_at(static_cast<double>(step) / std::max(steps, 1)));
    }
    print_rows(rows, "  ");
    print_crossovers();
    print_hints();
}

std::size_t Table::size_axes() const {
    return std::min(subject_.sizes.size(), Point::most_sizes);
}

double Table::octaves_spanned() const {
    const std::vector<double> low = sizes_at(0);
    const std::vector<double> high = sizes_at(1);
    double octaves = 0;
    for (std::size_t axis = 0; axis < low.size(); ++axis) {
        octaves = std::max(octaves, low[axis] > 0 ? std::log2(high[axis] / low[axis]) : 0);
    }
    return octaves;
}

std::vector<double> Table::sizes_at(double share) const {
    std::vector<double> sizes(subject_.sizes.size(), 1);
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        if (const auto given = context_.find(subject_.sizes[axis]); given != context_.end()) {
            sizes[axis] = given->second;
        } else if (axis < size_axes()) {
            const double low = *sampled_[axis].begin();
            const double size = low * std::pow(*sampled_[axis].rbegin() / low, share);
            sizes[axis] = low < 1 && size < 100 ? size : std::round(size);
        }
    }
    return sizes;
}

/// As given, or else the middle one of the values that were sampled.
double Table::hint_value(std::size_t hint) const {
    const std::set<double>& values = sampled_[size_axes() + hint];
    const auto given = context_.find(subject_.hints[hint]);
    return given != context_.end() ? given->second : *std::next(values.begin(), std::ssize(values) / 2);
}

Point Table::point_at(double share) const {
    std::vector<double> hints(subject_.hints.size());
    for (std::size_t hint = 0; hint < hints.size(); ++hint) {
        hints[hint] = hint_value(hint);
    }
    return Point::of(sizes_at(share), hints);
}

std::vector<Figure> Table::figures_at(const Point& at) {
    std::vector<Figure> figures(columns_.size());
    std::ranges::transform(columns_, figures.begin(),
                           [&](Column& column) { return best_figure(column, at); });
    return figures;
}

std::optional<std::size_t> Table::fastest(const std::vector<Figure>& figures) const {
    std::optional<std::size_t> best;
    for (std::size_t index = 0; index < figures.size(); ++index) {
        if (columns_[index].competes &&
            (!best || figures[index].estimate.seconds < figures[*best].estimate.seconds)) {
            best = index;
        }
    }
    return best;
}

Words Table::row_at(double share) {
    Words row;
    std::ranges::transform(sizes_at(share), std::back_inserter(row), size_text);
    const std::vector<Figure> figures = figures_at(point_at(share));
    for (std::size_t index = 0; index < figures.size(); ++index) {
        row.push_back(figure_text(figures[index], fastest(figures) == index));
    }
    return row;
}

std::string Table::place_text(double share) const {
    Words parts;
    const std::vector<double> sizes = sizes_at(share);
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        parts.push_back(subject_.sizes[axis] + "=" + size_text(sizes[axis]));
    }
    return joined(parts, ", ");
}

std::string Table::name_of(std::size_t index) const {
    const Column& column = columns_[index];
    const bool is_alone = std::ranges::count(columns_, column.name, &Column::name) == 1;
    return is_alone ? column.name : column.name + " on " + column.device;
}

std::vector<Crossover> Table::crossovers(const std::function<Point(double share)>& path) {
    std::optional<std::size_t> leader = fastest(figures_at(path(0)));
    double last_led = 0;
    std::vector<Crossover> found;
    for (int step = 1; leader && step <= steps_to_find_crossovers; ++step) {
        const double share = static_cast<double>(step) / steps_to_find_crossovers;
        const std::vector<Figure> figures = figures_at(path(share));
        const std::size_t best = fastest(figures).value_or(0);
        if (figures[*leader].estimate.seconds > clear_lead * figures[best].estimate.seconds) {
            found.push_back({last_led, *leader, best});
            leader = best;
        }
        last_led = best == leader ? share : last_led;
    }
    return found;
}

void Table::print_crossovers() {
    std::vector<Words> lines;
    for (const Crossover& one : crossovers([this](double share) { return point_at(share); })) {
        lines.push_back({fmt::format("{} overtakes {} near {}", name_of(one.to), name_of(one.from),
                                     place_text(one.share))});
    }
    if (lines.size() > most_crossovers) {
        lines = {{fmt::format("the lead changes {} times, so the leaders are too close to tell apart",
                              lines.size())}};
    }
    print_rows(lines, "  ");
}

void Table::print_hints() {
    for (std::size_t hint = 0; hint < subject_.hints.size(); ++hint) {
        const std::size_t axis = size_axes() + hint;
        // A value of the user's own type is a hint too, and always zero unless it is an integer.
        if (sampled_[axis] == std::set<double>{0}) {
            continue;
        }
        Words affected;
        for (Column& column : columns_) {
            for (auto& entry : column.by_threads) {
                if (!entry.second.cells().empty() && entry.second.depends_on(axis)) {
                    add_once(affected, column.name);
                }
            }
        }
        const std::string effect = !affected.empty()           ? "matters to " + joined(affected, ", ")
                                   : sampled_[axis].size() > 1 ? "has shown no effect"
                                                               : "has had only one value";
        print_rows({{fmt::format("the hint {} {}; here it is {:.4g}", subject_.hints[hint], effect,
                                 hint_value(hint))}},
                   "  ");
    }
}

}  // namespace tutti::tool
