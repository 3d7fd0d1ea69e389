#include "tune/planner.hpp"

#include <limits>
#include <utility>

namespace tutti::runtime {
namespace {

constexpr double octaves_per_diagonal_step = 2.5;
constexpr double finest_octaves = 0.3;
constexpr std::size_t most_points = 800;
constexpr int points_considered = 64;
/// No one point may take more than this share of the time that is left.
constexpr double largest_share = 0.4;

/// Shifts a range that reaches zero or below, so that it has a logarithm.
double offset_of(const tutti_range& range) {
    return range.low > 0 ? 0 : (range.step > 0 ? range.step : 1) - range.low;
}

double octaves_up(const tutti_range& range, double value) {
    return std::log2((value + offset_of(range)) / (range.low + offset_of(range)));
}

}  // namespace

Planner::Planner(std::span<const tutti_range> ranges) : ranges_(ranges.begin(), ranges.end()) {
    double octaves = 0;
    for (const tutti_range& range : ranges_) {
        octaves += octaves_up(range, range.high);
    }
    diagonal_steps_ = std::clamp(static_cast<int>(std::ceil(octaves / octaves_per_diagonal_step)), 1, 32);
}

std::vector<double> Planner::values_at(const std::vector<double>& shares) const {
    std::vector<double> values;
    for (std::size_t axis = 0; axis < ranges_.size(); ++axis) {
        const tutti_range& range = ranges_[axis];
        const double octaves = std::clamp(shares[axis], 0.0, 1.0) * octaves_up(range, range.high);
        double above_low = (range.low + offset_of(range)) * (std::exp2(octaves) - 1);
        if (range.step > 0) {
            const double last = std::floor((range.high - range.low) / range.step + 1e-9);
            above_low = std::min(std::round(above_low / range.step), last) * range.step;
        }
        values.push_back(std::min(range.low + above_low, range.high));
    }
    return values;
}

std::vector<double> Planner::octaves_of(const std::vector<double>& values) const {
    std::vector<double> octaves(values.size());
    std::ranges::transform(ranges_, values, octaves.begin(), octaves_up);
    return octaves;
}

std::vector<double> Planner::random_values(bool near_diagonal) {
    // A little beyond both ends, so that the faces of the box get their share.
    std::uniform_real_distribution<double> anywhere(-0.05, 1.05);
    std::uniform_real_distribution<double> nearby(-0.1, 0.1);
    const double centre = anywhere(random_);
    std::vector<double> shares(ranges_.size());
    for (double& share : shares) {
        share = near_diagonal ? centre + nearby(random_) : anywhere(random_);
    }
    return values_at(shares);
}

Planner::Neighbours Planner::neighbours_of(const std::vector<double>& values) const {
    const std::vector<double> octaves = octaves_of(values);
    Neighbours found;
    double nearest = std::numeric_limits<double>::infinity();
    double next_nearest = nearest;
    for (const Visited& other : visited_) {
        double squared = 0;
        for (std::size_t axis = 0; axis < octaves.size(); ++axis) {
            squared += (octaves[axis] - other.octaves[axis]) * (octaves[axis] - other.octaves[axis]);
        }
        if (squared < nearest) {
            found.second = std::exchange(found.first, &other);
            next_nearest = std::exchange(nearest, squared);
        } else if (squared < next_nearest) {
            found.second = &other;
            next_nearest = squared;
        }
    }
    found.distance = std::sqrt(nearest);
    return found;
}

Point Planner::point_of(const std::vector<double>& values) const {
    std::vector<double> sizes = octaves_of(values);
    std::ranges::transform(sizes, sizes.begin(), [](double octaves) { return std::exp2(octaves); });
    return Point::of(sizes);
}

std::optional<std::vector<double>> Planner::next(Seconds time_left) {
    const auto fits = [&](const Estimate& cost) { return cost.seconds <= largest_share * time_left; };
    while (diagonal_step_ <= diagonal_steps_) {
        std::vector<double> values =
            values_at(std::vector(ranges_.size(), static_cast<double>(diagonal_step_++) / diagonal_steps_));
        if (!visited_.empty() && !fits(cost_.predict(point_of(values)))) {
            diagonal_step_ = diagonal_steps_ + 1;
        } else if (neighbours_of(values).distance > 0) {
            return values;
        }
    }
    std::optional<std::vector<double>> best;
    double best_worth = 0;
    // Keep looking for a while longer before calling the box covered.
    for (int tried = 0; visited_.size() < most_points && tried < points_considered * (best ? 1 : 8);
         ++tried) {
        // Sizes that grow together are the commonest, so every other point lies near the diagonal.
        std::vector<double> values = random_values(tried < points_considered && visited_.size() % 2 == 0);
        const Neighbours near = neighbours_of(values);
        const Estimate cost = cost_.predict(point_of(values));
        if (near.distance < finest_octaves || !fits({cost.seconds * std::min(cost.doubt, 4.0)})) {
            continue;
        }
        const Finding& finding = near.first->finding;
        const bool is_border = near.second != nullptr && near.second->finding.winners != finding.winners;
        const double interest =
            finding.winners ? (is_border ? 1.5 : 1) + std::min(finding.surprise, 1.0) : 0.7;
        const double worth =
            near.distance * interest / std::pow(std::max(cost.seconds, 3 * millisecond), 0.25);
        if (worth > best_worth) {
            best = std::move(values);
            best_worth = worth;
        }
    }
    return best;
}

void Planner::report(const std::vector<double>& values, const Finding& finding) {
    visited_.push_back({octaves_of(values), finding});
    if (finding.winners) {
        cost_.add(point_of(values), finding.cost);
    }
}

}  // namespace tutti::runtime
