#include "perfmodel/model.hpp"

#include <limits>

#include "support/hash.hpp"

namespace tutti::runtime {
namespace {

constexpr double cells_per_octave = 4;
constexpr std::size_t samples_kept = 5;
constexpr std::size_t samples_to_settle = 3;
constexpr std::size_t most_cells = 1024;
constexpr Seconds shortest_sample = 1e-9;

/// A cell seven times slower than its neighbours suggest was disturbed, or is a case apart. Either way it
/// speaks only for itself.
constexpr double stray_residual = 2;

// Doubts are added up as logarithms.
constexpr double doubt_per_octave = 0.12;
constexpr std::array<double, samples_to_settle> doubt_by_sample_count = {0.4, 0.15, 0.02};

std::uint64_t cell_key(const Point& at) {
    std::uint64_t key = 0;
    for (std::size_t axis = 0; axis < at.axes; ++axis) {
        key = mix(key, static_cast<std::uint64_t>(std::lround(at.octaves[axis] * cells_per_octave)) + 1);
    }
    return key;
}

/// The lower median: noise only ever adds time.
Seconds typical_of(const std::vector<Seconds>& samples) {
    std::array<Seconds, samples_kept> sorted{};
    sorted.fill(std::numeric_limits<Seconds>::infinity());
    std::ranges::copy(samples, sorted.begin());
    std::ranges::sort(sorted);
    return sorted[(samples.size() - 1) / 2];
}

double log_doubt_of(const Model::Cell& cell) {
    return doubt_by_sample_count[std::min(cell.samples.size(), samples_to_settle) - 1];
}

/// A program that makes one call a run has only cold samples, and enough of them are then its truth.
bool is_upper_bound(const Model::Cell& cell) {
    return cell.warmth == Warmth::cold && cell.samples.size() < samples_to_settle;
}

double weight_of(const Model::Cell& cell) {
    return cell.warmth == Warmth::cold ? 1e-6 : 1;
}

}  // namespace

Model::Cell& Model::cell_for(const Point& at) {
    const std::uint64_t key = cell_key(at);
    if (const auto found = cell_index_.find(key); found != cell_index_.end()) {
        return cells_[found->second];
    }
    if (cells_.empty()) {
        lowest_ = highest_ = at;
    }
    for (std::size_t axis = 0; axis < at.axes; ++axis) {
        lowest_.octaves[axis] = std::min(lowest_.octaves[axis], at.octaves[axis]);
        highest_.octaves[axis] = std::max(highest_.octaves[axis], at.octaves[axis]);
    }
    // In a full model a new cell takes the place of its neighbour, which keeps the coverage.
    auto slot = cells_.end();
    if (cells_.size() < most_cells) {
        slot = cells_.emplace(slot);
    } else {
        slot = std::ranges::min_element(cells_, {},
                                        [&](const Cell& cell) { return cell.at.squared_distance(at); });
        cell_index_.erase(cell_key(slot->at));
        *slot = Cell();
    }
    cell_index_[key] = static_cast<std::size_t>(slot - cells_.begin());
    slot->at = at;
    return *slot;
}

void Model::update(Cell& cell) {
    if (cell.samples.size() > samples_kept) {
        cell.samples.erase(cell.samples.begin(), cell.samples.end() - samples_kept);
    }
    cell.unsaved = std::min(cell.unsaved, cell.samples.size());
    const Seconds typical = typical_of(cell.samples);
    if (cell.samples.size() <= samples_to_settle || std::abs(typical - cell.typical) > 0.02 * typical) {
        changes_since_fit_ += std::abs(typical - cell.typical) > 0.2 * typical ? 1 : 0;
        cell.typical = typical;
        cell.log_residual = std::log(typical / trend_.at(cell.at));
        ++revision_;
    }
}

void Model::add(const Point& at, Seconds seconds, Warmth warmth) {
    Cell& cell = cell_for(at);
    if (cell.samples.empty() || (cell.warmth == Warmth::cold && warmth == Warmth::warm)) {
        cell.samples.clear();
        cell.at = at;
        cell.warmth = warmth;
    } else if (cell.warmth != warmth) {
        return;
    }
    if (at.octaves != cell.at.octaves) {
        seconds *= trend_.at(cell.at) / trend_.at(at);
    }
    cell.samples.push_back(std::max(seconds, shortest_sample));
    ++cell.unsaved;
    update(cell);
}

void Model::restore(Cell cell) {
    Cell& slot = cell_for(cell.at);
    slot = std::move(cell);
    update(slot);
}

void Model::mark_saved() {
    for (Cell& cell : cells_) {
        cell.unsaved = 0;
    }
}

void Model::refit_if_due() {
    // A fit costs as much as many predictions, and between fits the residuals make up for it.
    if (changes_since_fit_ * 8 < cells_.size()) {
        return;
    }
    std::vector<Observation> observations;
    observations.reserve(cells_.size());
    for (const Cell& cell : cells_) {
        observations.push_back({cell.at, cell.typical, weight_of(cell)});
    }
    trend_ = Trend::fit(observations);
    for (Cell& cell : cells_) {
        cell.log_residual = std::log(cell.typical / trend_.at(cell.at));
    }
    changes_since_fit_ = 0;
}

/// Positive above the sampled box, negative below it, by the axis that lies farthest out.
double Model::octaves_beyond_samples(const Point& at) const {
    double above = 0;
    double below = 0;
    for (std::size_t axis = 0; axis < at.axes; ++axis) {
        above = std::max(above, at.octaves[axis] - highest_.octaves[axis]);
        below = std::max(below, lowest_.octaves[axis] - at.octaves[axis]);
    }
    return above > 0 ? above : -below;
}

double Model::median_residual_near(const Point& at) const {
    constexpr std::size_t neighbours = 7;
    constexpr double far = std::numeric_limits<double>::infinity();
    if (cells_.size() < 2 * neighbours) {
        return far;
    }
    std::array<std::pair<double, double>, neighbours> nearest;
    nearest.fill({far, 0});
    for (const Cell& cell : cells_) {
        if (const double squared = cell.at.squared_distance(at); squared < nearest.back().first) {
            nearest.back() = {squared, cell.log_residual};
            std::ranges::sort(nearest);
        }
    }
    std::ranges::sort(nearest, {}, &std::pair<double, double>::second);
    return nearest[neighbours / 2].second;
}

Estimate Model::predict(const Point& at) {
    if (cells_.empty()) {
        return {};
    }
    refit_if_due();
    const auto own = cell_index_.find(cell_key(at));
    if (own != cell_index_.end() && !is_upper_bound(cells_[own->second])) {
        const Cell& cell = cells_[own->second];
        return {trend_.at(at) * std::exp(cell.log_residual), std::exp(log_doubt_of(cell)),
                cell.samples.size() >= samples_to_settle};
    }

    const double ceiling = median_residual_near(at) + stray_residual;
    double total = 0;
    double mean = 0;
    double mean_square = 0;
    double heaviest = 0;
    const Cell* nearest = cells_.data();
    for (const Cell& cell : cells_) {
        const double squared = cell.at.squared_distance(at) + 0.25;
        const double weight =
            cell.log_residual > ceiling ? 0 : weight_of(cell) / (squared * squared * squared);
        total += weight;
        mean += weight * cell.log_residual;
        mean_square += weight * cell.log_residual * cell.log_residual;
        if (weight > heaviest) {
            heaviest = weight;
            nearest = &cell;
        }
    }
    mean /= total;
    const double disagreement = std::sqrt(std::max(0.0, mean_square / total - mean * mean));
    double log_seconds = std::log(trend_.at(at)) + mean;
    double log_doubt = log_doubt_of(*nearest) + disagreement +
                       doubt_per_octave * std::sqrt(nearest->at.squared_distance(at));

    // Where fixed costs hide the work, the trend is flat. Outside the samples, meet linear growth half way.
    const double beyond = octaves_beyond_samples(at) * std::log(2.0);
    const double gap = std::log(nearest->typical) + beyond - log_seconds;
    if (gap * beyond > 0) {
        const double shift = std::clamp(gap, -std::abs(beyond), std::abs(beyond)) / 2;
        log_seconds += shift;
        log_doubt += std::abs(shift);
    }
    return {std::exp(log_seconds), std::exp(log_doubt), false, is_upper_bound(*nearest)};
}

}  // namespace tutti::runtime
