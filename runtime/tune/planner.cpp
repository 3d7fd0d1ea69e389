#include "tune/planner.hpp"

#include <limits>
#include <string_view>
#include <utility>

namespace tutti::runtime {
namespace {

constexpr double octaves_per_diagonal_step = 2.5;
constexpr double finest_octaves = 0.15;
constexpr std::size_t most_measured = 900;
constexpr std::size_t most_sightings = 3000;
constexpr int points_considered = 96;
/// No one point may take more than this share of the time that is left.
constexpr double largest_share = 0.3;
constexpr double least_loss_worth_a_look = 0.025;

/// A category's values say little of each other, so they lie this far apart.
constexpr double octaves_between_categories = 4;
constexpr double most_categories = 64;

/// Shifts a range that reaches zero or below, so that it has a logarithm.
double offset_of(const tutti_range& range) {
    const double finest = range.high > range.low ? (range.high - range.low) / 1024 : 1;
    return range.low > 0 ? 0 : (range.step > 0 ? range.step : finest) - range.low;
}

bool is_category(const tutti_interface& interface, const tutti_range& range) {
    const auto names_it = [&](const tutti_context_item& item) {
        return item.meaning == TUTTI_CATEGORY && std::string_view(item.name) == range.parameter;
    };
    return range.step > 0 && range.high - range.low < most_categories * range.step &&
           std::ranges::any_of(std::span(interface.context, interface.context_count), names_it);
}

double rounded_to_bits(double value, int bits) {
    int exponent = 0;
    const double fraction = std::frexp(value, &exponent);
    return std::ldexp(std::round(std::ldexp(fraction, bits)), exponent - bits);
}

}  // namespace

double Planner::Axis::place_of(double value) const {
    return is_category ? (value - range.low) / range.step * octaves_between_categories
                       : std::log2((value + offset_of(range)) / (range.low + offset_of(range)));
}

double Planner::Axis::nearest_to(double value) const {
    const double above_low = std::clamp(value, range.low, range.high) - range.low;
    if (range.step == 0) {
        return range.low + above_low;
    }
    const double last = std::floor((range.high - range.low) / range.step + 1e-9);
    return range.low + std::min(std::round(above_low / range.step), last) * range.step;
}

double Planner::Axis::value_at(double share) const {
    return nearest_to(is_category
                          ? range.low + share * (range.high - range.low)
                          : (range.low + offset_of(range)) * std::exp2(share * length()) - offset_of(range));
}

Planner::Planner(const tutti_training& plan, Sampling sampling) : sampling_(sampling) {
    double octaves = 0;
    for (const tutti_range& range : std::span(plan.ranges, plan.range_count)) {
        octaves += axes_.emplace_back(Axis{range, is_category(*plan.interface, range)}).length();
    }
    diagonal_steps_ = std::clamp(static_cast<int>(std::ceil(octaves / octaves_per_diagonal_step)), 1, 32);
}

Values Planner::values_at(const std::vector<double>& shares) const {
    Values values(axes_.size());
    std::ranges::transform(axes_, shares, values.begin(), &Axis::value_at);
    return values;
}

Values Planner::random_values(bool near_diagonal) {
    // A little beyond both ends, so that the faces of the box get their share.
    std::uniform_real_distribution<double> anywhere(-0.05, 1.05);
    std::uniform_real_distribution<double> nearby(-0.1, 0.1);
    const double centre = anywhere(random_);
    std::vector<double> shares;
    shares.reserve(axes_.size());
    for (const Axis& axis : axes_) {
        shares.push_back(near_diagonal && !axis.is_category ? centre + nearby(random_) : anywhere(random_));
    }
    return values_at(shares);
}

Planner::Outlook Planner::outlook_at(const Values& values) const {
    std::vector<double> place(values.size());
    std::ranges::transform(axes_, values, place.begin(), &Axis::place_of);
    std::array<std::pair<double, const Finding*>, 3> nearest;
    nearest.fill({std::numeric_limits<double>::infinity(), nullptr});
    for (std::size_t index = 0; index < sightings_.size(); ++index) {
        double squared = 0;
        for (std::size_t axis = 0; axis < place.size(); ++axis) {
            const double gap = place[axis] - places_[index * place.size() + axis];
            squared += gap * gap;
        }
        if (squared < nearest.back().first) {
            nearest.back() = {squared, &sightings_[index].finding};
            std::ranges::sort(nearest);
        }
    }
    const double distance = std::sqrt(nearest[0].first);
    const auto is_measured = [](const auto& one) { return one.second != nullptr && one.second->winners; };
    const auto first = std::ranges::find_if(nearest, is_measured);
    if (first == nearest.end()) {
        return {distance, 0.02 * distance};
    }
    // Where the neighbours have one winner by a wide margin, little is left to find: the region is pruned.
    double margin = first->second->margin;
    for (const auto& other : std::span(nearest).first(std::min(place.size() + 1, nearest.size()))) {
        if (is_measured(other)) {
            margin =
                other.second->winners == first->second->winners ? std::min(margin, other.second->margin) : 0;
        }
    }
    const double error =
        (0.12 + std::min(first->second->surprise, 1.0) / 2) * std::sqrt(distance) + 0.05 * distance;
    // Times matter everywhere, since waiting and copies shift every contest.
    return {distance, error > 0 ? error * (std::exp(-margin / error) + 0.15) : 0};
}

Point Planner::point_of(const Values& values) const {
    std::vector<double> sizes(values.size());
    std::ranges::transform(axes_, values, sizes.begin(), [](const Axis& axis, double value) {
        return axis.is_category ? 1 : std::exp2(axis.place_of(value));
    });
    return Point::of(sizes);
}

Seconds Planner::expected_cost(const Values& values) {
    const Estimate cost = cost_.predict(point_of(values));
    return cost.seconds * std::sqrt(std::min(cost.doubt, 16.0));
}

bool Planner::fits(const Values& values, Seconds time_left) {
    return sightings_.empty() || expected_cost(values) <= largest_share * time_left;
}

std::optional<Values> Planner::next_adaptive(Seconds time_left) {
    std::optional<Values> best;
    double best_worth = 0;
    // Keep looking for a while longer before calling the box covered.
    for (int tried = 0; tried < points_considered * (best ? 1 : 8); ++tried) {
        // Sizes that grow together are the commonest, so every other point lies near the diagonal.
        Values values = random_values(tried < points_considered && sightings_.size() % 2 == 0);
        const Outlook outlook = outlook_at(values);
        if (outlook.distance < finest_octaves || outlook.loss < least_loss_worth_a_look) {
            continue;
        }
        const Seconds cost = expected_cost(values);
        const double worth = outlook.loss / std::pow(std::max(cost, 5 * millisecond), 0.3);
        if (worth > best_worth && cost <= largest_share * time_left) {
            best = std::move(values);
            best_worth = worth;
        }
    }
    return best;
}

/// Each grid halves the spacing of the one before.
std::optional<Values> Planner::next_on_grid(Seconds time_left) {
    while (std::pow(grid_side_, std::max<std::size_t>(axes_.size(), 1)) < 16 * most_measured) {
        std::vector<double> shares(axes_.size());
        std::size_t rest = grid_index_++;
        for (double& share : shares) {
            share = static_cast<double>(rest % grid_side_) / static_cast<double>(grid_side_ - 1);
            rest /= grid_side_;
        }
        if (rest > 0) {
            grid_side_ = 2 * grid_side_ - 1;
            grid_index_ = 0;
        } else if (Values values = values_at(shares);
                   outlook_at(values).distance > 0 && fits(values, time_left)) {
            return values;
        }
    }
    return std::nullopt;
}

std::optional<Values> Planner::next_at_random(Seconds time_left) {
    for (int tried = 0; tried < 8 * points_considered; ++tried) {
        if (Values values = random_values(false);
            outlook_at(values).distance > 0 && fits(values, time_left)) {
            return values;
        }
    }
    return std::nullopt;
}

std::optional<Values> Planner::next(Seconds time_left) {
    // So that a resumed training goes on to new points.
    random_.seed(sightings_.size());
    while (diagonal_step_ <= diagonal_steps_) {
        Values values =
            values_at(std::vector(axes_.size(), static_cast<double>(diagonal_step_++) / diagonal_steps_));
        if (outlook_at(values).distance == 0) {
            continue;
        }
        if (fits(values, time_left)) {
            return values;
        }
        diagonal_step_ = diagonal_steps_ + 1;
    }
    if (measured_ >= most_measured || sightings_.size() >= most_sightings) {
        return std::nullopt;
    }
    return sampling_ == Sampling::adaptive ? next_adaptive(time_left)
           : sampling_ == Sampling::grid   ? next_on_grid(time_left)
                                           : next_at_random(time_left);
}

void Planner::report(const Sighting& sighting) {
    sightings_.push_back(sighting);
    for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
        places_.push_back(axes_[axis].place_of(sighting.values[axis]));
    }
    if (sighting.finding.winners) {
        cost_.add(point_of(sighting.values), sighting.finding.cost);
        ++measured_;
    }
}

std::vector<Values> Planner::alternatives(const Values& values, std::size_t most) {
    std::vector<Values> found;
    const auto add = [&](const auto& changed) {
        Values other(values.size());
        std::ranges::transform(axes_, values, other.begin(), [&](const Axis& axis, double value) {
            return axis.is_category ? value : axis.nearest_to(changed(value));
        });
        if (other != values && found.size() < most) {
            found.push_back(std::move(other));
        }
    };
    double log_sum = 0;
    for (const double value : values) {
        log_sum += std::log(std::max(value, 1.0));
    }
    add([](double value) { return rounded_to_bits(value, 3); });
    add([](double value) { return rounded_to_bits(value, 1); });
    add([&](double) { return rounded_to_bits(std::exp(log_sum / static_cast<double>(values.size())), 2); });
    std::uniform_real_distribution<double> stretch(0.8, 1.25);
    for (std::size_t tried = 0; tried < most; ++tried) {
        add([&](double value) { return (value + 2) * stretch(random_) - 2; });
    }
    return found;
}

}  // namespace tutti::runtime
