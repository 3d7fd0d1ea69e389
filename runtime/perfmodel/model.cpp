#include "perfmodel/model.hpp"

#include <limits>

#include "perfmodel/kriging.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t samples_kept = 5;
constexpr std::size_t samples_to_settle = 3;
constexpr Seconds shortest_sample = 1e-9;

/// A cell seven times slower than its neighbours suggest was disturbed, or is a case apart. Either way it
/// speaks only for itself.
constexpr double stray_residual = 2;

// Doubts are added up as logarithms.
constexpr double least_doubt = 0.02;
constexpr double settling_doubt = 0.05;
/// Among samples, even a cliff leaves the estimate better than a guess.
constexpr double most_doubt_among_samples = 0.8;
constexpr double doubt_per_octave_beyond = 0.03;
constexpr double cells_for_a_sound_trend = 10;

/// A surprise lies this far outside the doubt. A few cache misses are none, however short the call.
constexpr double surprising_factor = 1.5;
constexpr Seconds smallest_surprise = 2 * microsecond;
constexpr int surprises_to_believe = 3;
constexpr Seconds longest_one_off = 50 * millisecond;

/// The lower median: noise only ever adds time.
Seconds typical_of(const std::vector<Seconds>& samples) {
    std::array<Seconds, samples_kept> sorted{};
    sorted.fill(std::numeric_limits<Seconds>::infinity());
    std::ranges::copy(samples, sorted.begin());
    std::ranges::sort(sorted);
    return sorted[(samples.size() - 1) / 2];
}

/// A program that makes one call a run has only cold samples, and enough of them are then its truth.
bool is_upper_bound(const Cell& cell) {
    return cell.warmth == Warmth::cold && cell.samples.size() < samples_to_settle;
}

/// Elsewhere in its width, a trained cell is only one of the neighbours: in three dimensions that may be two
/// thirds more work, and another of a library's kernels.
bool speaks_for(const Cell& cell, const Point& at) {
    const auto is_close = [](double one, double other) { return std::abs(one - other) < 0.03; };
    return cell.samples.size() >= samples_to_settle && cell.suspicion == 0 &&
           (cell.observed >= samples_to_settle || std::ranges::equal(cell.at.octaves, at.octaves, is_close));
}

/// Drops the cells that should not speak for their neighbours, unless no others are left.
std::span<Cells::Near> trusted(std::span<const Cell> cells, std::span<Cells::Near> near) {
    const auto drop = [&](const auto& is_untrusted) {
        if (!std::ranges::all_of(near, is_untrusted)) {
            near = near.first(near.size() - std::ranges::remove_if(near, is_untrusted).size());
        }
    };
    drop([&](const Cells::Near& one) { return cells[one.index].warmth == Warmth::cold; });
    if (near.size() == Neighbourhood::most) {
        std::array<double, Neighbourhood::most> residuals{};
        std::ranges::transform(near, residuals.begin(),
                               [&](const Cells::Near& one) { return cells[one.index].log_residual; });
        std::ranges::sort(residuals);
        drop([&](const Cells::Near& one) {
            return one.squared_distance > 0.02F &&
                   cells[one.index].log_residual > residuals[residuals.size() / 2] + stray_residual;
        });
    }
    return near;
}

}  // namespace

void Model::update(Cell& cell) {
    if (cell.samples.size() > samples_kept) {
        cell.samples.erase(cell.samples.begin(), cell.samples.end() - samples_kept);
    }
    cell.unsaved = std::min(cell.unsaved, cell.samples.size());
    if (cell.warmth == Warmth::warm) {
        warm_box_.extend_to(cell.at);
    }
    const Seconds typical = typical_of(cell.samples);
    if (cell.samples.size() <= samples_to_settle || cell.suspicion != 0 ||
        std::abs(typical - cell.typical) > 0.02 * typical) {
        const double log_residual = std::log(typical / trend_.at(cell.at));
        misfits_ += std::abs(log_residual - cell.log_residual) > 0.3 ? 1 : 0;
        settled_revision_ += cell.samples.size() > samples_to_settle || cell.former > 0 ? 1 : 0;
        cell.typical = typical;
        cell.log_residual = log_residual;
        cell.suspicion = 0;
        ++revision_;
    }
}

void Model::add(const Point& at, Seconds seconds, Warmth warmth) {
    Cell& cell = cells_.find_or_make(at);
    if (cell.warmth == Warmth::cold && warmth == Warmth::warm) {
        cell.samples.clear();
    } else if (cell.warmth != warmth && !cell.samples.empty()) {
        return;
    }
    cell.warmth = warmth;
    if (at.octaves != cell.at.octaves) {
        seconds *= trend_.at(cell.at) / trend_.at(at);
    }
    cell.samples.push_back(std::max(seconds, shortest_sample));
    ++cell.unsaved;
    update(cell);
    if (runs_since_change == runs_to_prove - 1) {
        ++revision_;
        ++settled_revision_;
    }
    runs_since_change = std::min(runs_since_change + 1, runs_to_prove);
}

// Noise only ever adds time, so one fast run is believed at once, and slow ones only in a row.
Lesson Model::observe(const Point& at, Seconds seconds, Warmth warmth) {
    const Estimate expected = warmth == Warmth::warm ? predict(at) : Estimate();
    const double ratio = expected.vague() ? 1 : std::max(seconds, shortest_sample) / expected.seconds;
    const bool is_surprise = std::max(ratio, 1 / ratio) > surprising_factor * std::max(expected.doubt, 1.0) &&
                             std::abs(seconds - expected.seconds) > smallest_surprise;
    const bool is_faster = is_surprise && ratio < 1;
    surprises_ = !is_surprise ? 0 : (is_faster ? std::min(surprises_, 0) - 1 : std::max(surprises_, 0) + 1);
    const bool has_changed = std::abs(surprises_) >= surprises_to_believe || (is_faster && expected.settled);
    Cell* own = cells_.find(at);
    if (own != nullptr && is_surprise && (has_changed || is_faster || own->suspicion > 0)) {
        own->former = own->typical;
        own->samples.clear();
        own->supersedes = true;
    }
    if (has_changed) {
        suspect_all(at, std::log(ratio));
    }
    // The first run at a new size may have loaded a kernel or grown a buffer.
    const bool may_be_once = own == nullptr && is_surprise && !is_faster && !has_changed &&
                             runs_since_change >= surprises_to_believe &&
                             seconds - expected.seconds < longest_one_off;
    add(at, seconds, may_be_once ? Warmth::cold : warmth);
    settled_revision_ += is_surprise && expected.settled ? 1 : 0;
    revision_ += ++cells_.find(at)->observed == samples_to_settle ? 1 : 0;
    return has_changed ? Lesson::change : (is_surprise ? Lesson::surprise : Lesson::none);
}

void Model::note_demand(const Point& at, const Demand& demand) {
    // A stored point is rounded.
    const auto is_same = [](double one, double other) { return std::abs(one - other) < 0.002; };
    if (Cell* cell = cells_.find(at); cell != nullptr && demand.bytes + demand.flops > 0 &&
                                      std::ranges::equal(cell->at.octaves, at.octaves, is_same)) {
        cell->demand = demand;
    }
}

bool Model::is_unconfirmed(const Point& at, Seconds seconds) {
    if (seconds > longest_one_off || cells_.find(at) != nullptr) {
        return false;
    }
    Cells::Near near;
    if (cells_.nearest(at, {&near, 1}) > 0 && near.squared_distance < 1 &&
        seconds < 3 * cells()[near.index].typical) {
        return false;
    }
    const Estimate expected = predict(at);
    return expected.vague() || seconds > surprising_factor * expected.seconds;
}

void Model::suspect_all(const Point& around, double log_factor) {
    // A change of cache or of company may touch some sizes only.
    constexpr double octaves_of_reach = 10;
    for (Cell& cell : cells_.all()) {
        double octaves = 0;
        for (std::size_t axis = 0; axis < around.sizes; ++axis) {
            octaves = std::max(octaves, std::abs(cell.at.octaves[axis] - around.octaves[axis]));
        }
        cell.suspicion = log_factor * std::exp(-octaves / octaves_of_reach);
    }
    surprises_ = runs_since_change = 0;
    ++settled_revision_;
}

void Model::restore(Cell cell) {
    Cell& slot = cells_.find_or_make(cell.at);
    slot.samples = std::move(cell.samples);
    slot.warmth = cell.warmth;
    note_demand(cell.at, cell.demand);
    update(slot);
}

bool Model::has_unsaved() const {
    return std::ranges::any_of(cells(), [](const Cell& cell) { return cell.unsaved > 0; });
}

void Model::absorb_unsaved(const Model& other) {
    for (const Cell& cell : other.cells()) {
        if (Cell* outdated = cell.supersedes ? cells_.find(cell.at) : nullptr) {
            outdated->samples.clear();
        }
        for (const Seconds seconds : std::span(cell.samples).last(cell.unsaved)) {
            add(cell.at, seconds, cell.warmth);
            note_demand(cell.at, cell.demand);
        }
    }
    runs_since_change = other.has_unsaved() ? other.runs_since_change : runs_since_change;
}

void Model::mark_saved() {
    for (Cell& cell : cells_.all()) {
        cell.unsaved = 0;
        cell.supersedes = false;
    }
}

void Model::refit_if_due() {
    // A fit costs as much as a hundred predictions, and between fits the residuals make up for it.
    if (misfits_ * 4 < cells().size() && cells().size() < 2 * cells_at_fit_ &&
        (cells_.box().octaves_spanned + warm_box_.octaves_spanned) / 2 < octaves_at_fit_ + 1) {
        return;
    }
    std::vector<Observation> observations;
    observations.reserve(cells().size());
    double scatter = 0.05;
    double repeats = 1;
    for (const Cell& cell : cells()) {
        observations.push_back({cell.at, cell.typical, cell.warmth == Warmth::cold ? 1e-6 : 1,
                                static_cast<int>(cell.samples.size())});
        for (const Seconds sample : cell.samples) {
            scatter += std::min(std::abs(sample / cell.typical - 1), 0.3);
        }
        repeats += static_cast<double>(cell.samples.size() - 1);
    }
    log_scatter_ = scatter / repeats;
    trend_ = Trend::fit(observations);
    for (Cell& cell : cells_.all()) {
        cell.log_residual = std::log(cell.typical / trend_.at(cell.at));
    }
    weigh_hints();
    misfits_ = 0;
    cells_at_fit_ = cells().size();
    octaves_at_fit_ = (cells_.box().octaves_spanned + warm_box_.octaves_spanned) / 2;
}

/// A hint counts in a distance only as far as that makes neighbours agree better.
void Model::weigh_hints() {
    constexpr std::size_t fewest_cells = 6;
    constexpr std::size_t most_checked = 48;
    const auto disagreement = [&] {
        double sum = 0;
        for (std::size_t index = 0; index < cells().size(); index += cells().size() / most_checked + 1) {
            std::array<Cells::Near, 2> near;
            cells_.nearest(cells()[index].at, near);
            const Cell& other = cells()[near[near[0].index == index ? 1 : 0].index];
            sum += std::clamp(std::abs(other.log_residual - cells()[index].log_residual), 0.1, 1.0);
        }
        return sum;
    };
    const Point& lowest = cells_.box().lowest;
    for (std::size_t axis = lowest.sizes; axis < lowest.axes && cells().size() >= fewest_cells; ++axis) {
        cells_.weights[axis] = 0;
        if (lowest.octaves[axis] == cells_.box().highest.octaves[axis]) {
            continue;
        }
        double to_beat = 0.95 * disagreement();
        float best = 0;
        for (const float weight : {0.25F, 2.F}) {
            cells_.weights[axis] = weight;
            if (const double found = disagreement(); found < to_beat) {
                to_beat = found;
                best = weight;
            }
        }
        cells_.weights[axis] = best;
    }
}

bool Model::depends_on(std::size_t axis) {
    refit_if_due();
    const bool varies = cells_.box().lowest.octaves[axis] < cells_.box().highest.octaves[axis];
    return varies && (trend_.depends_on(axis) || cells_.weights[axis] > 0);
}

Point Model::with_familiar_hints(Point at) {
    constexpr double margin = 0.3;
    if (cells().empty()) {
        return at;
    }
    refit_if_due();
    for (std::size_t axis = at.sizes; axis < at.axes; ++axis) {
        const double familiar = std::clamp(at.octaves[axis], cells_.box().lowest.octaves[axis],
                                           cells_.box().highest.octaves[axis]);
        if (std::abs(familiar - at.octaves[axis]) > margin && !trend_.depends_on(axis)) {
            at.octaves[axis] = familiar;
        }
    }
    return at;
}

Point Model::nearest_sampled(const Point& at) const {
    Cells::Near near;
    cells_.nearest(at, {&near, 1});
    return cells()[near.index].at;
}

/// As a variance. A lone sample may be a spike.
double Model::noise_of(const Cell& cell) const {
    const auto count = static_cast<double>(cell.samples.size());
    const double spike = count == 1 ? 0.15 : (count == 2 ? 0.05 : least_doubt);
    return spike * spike + log_scatter_ * log_scatter_ / count +
           std::min(cell.suspicion * cell.suspicion, 0.25);
}

Estimate Model::interpolated(const Point& at, Seconds longest_warm_up) const {
    std::array<Cells::Near, Neighbourhood::most> room;
    const std::span<Cells::Near> found = trusted(cells(), std::span(room).first(cells_.nearest(at, room)));
    Neighbourhood near;
    for (const Cells::Near& one : found) {
        const Cell& cell = cells()[one.index];
        Neighbourhood::Sample& sample = near.samples[near.count];
        sample = {cell.log_residual, noise_of(cell), std::sqrt(one.squared_distance)};
        for (std::size_t earlier = 0; earlier < near.count; ++earlier) {
            sample.distance_to_earlier[earlier] = cells_.distance(one.index, found[earlier].index);
        }
        ++near.count;
    }
    const Interpolation residual = interpolate(near);
    const Cell& nearest = cells()[found.front().index];
    Estimate estimate = {.seconds = trend_.at(at) * std::exp(residual.value),
                         .doubt = std::exp(std::min(2 * residual.deviation, most_doubt_among_samples)),
                         .settled = 2 * residual.deviation < settling_doubt && nearest.suspicion == 0,
                         .cold = is_upper_bound(nearest),
                         .lasting_share = std::max(0.0, 1 - longest_warm_up / nearest.typical)};
    if (nearest.suspicion < 0) {
        estimate.hope = estimate.seconds * std::exp(nearest.suspicion);
    } else if (nearest.former > 0 && nearest.samples.size() < samples_to_settle) {
        estimate.hope = nearest.former * trend_.at(at) / trend_.at(nearest.at);
    } else if (nearest.samples.size() == 1 && near.count > 1 &&
               near.samples[1].value < nearest.log_residual - 0.3) {
        // A lone sample may be a spike, if its neighbour lies far below.
        estimate.hope = trend_.at(at) * std::exp(near.samples[1].value);
    }
    extrapolate(at, nearest, estimate);
    return estimate;
}

/// Where fixed costs hide the work, the trend is flat. Outside the samples, meet linear growth half way.
void Model::extrapolate(const Point& at, const Cell& nearest, Estimate& estimate) const {
    const bool has_warm = nearest.warmth == Warmth::warm;
    const Point& highest = has_warm ? warm_box_.highest : cells_.box().highest;
    const Point& lowest = has_warm ? warm_box_.lowest : cells_.box().lowest;
    double above = 0;
    double all_above = 0;
    double below = 0;
    for (std::size_t axis = 0; axis < at.sizes; ++axis) {
        above = std::max(above, at.octaves[axis] - highest.octaves[axis]);
        all_above += std::max(0.0, at.octaves[axis] - highest.octaves[axis]);
        below = std::max(below, lowest.octaves[axis] - at.octaves[axis]);
    }
    if (above == 0 && below == 0) {
        return;
    }
    estimate.floor = below == 0 ? std::min(nearest.typical, estimate.seconds) / estimate.doubt : 0;
    const double beyond = (above > 0 ? above : -below) * std::log(2.0);
    const double gap = std::log(nearest.typical / estimate.seconds) + beyond;
    const double shift = gap * beyond > 0 ? std::clamp(gap, -std::abs(beyond), std::abs(beyond)) / 2 : 0;
    estimate.seconds *= std::exp(shift);
    // Hidden work may grow with each size in turn, and a trend of few cells may have the wrong terms.
    const double hidden = shift > 0 ? shift * (2 * all_above / above - 1) : -shift;
    const double per_octave =
        doubt_per_octave_beyond * (1 + cells_for_a_sound_trend / static_cast<double>(cells().size()));
    estimate.doubt *= std::exp(hidden + per_octave * std::max(above, below));
}

Estimate Model::predict(const Point& at, Seconds longest_warm_up) {
    if (cells().empty()) {
        return {};
    }
    refit_if_due();
    const Cell* own = cells_.find(at);
    Estimate estimate = own != nullptr && speaks_for(*own, at)
                            ? Estimate{trend_.at(at) * std::exp(own->log_residual), 1 + least_doubt, true}
                            : interpolated(at, longest_warm_up);
    estimate.proven = runs_since_change >= runs_to_prove;
    return estimate;
}

}  // namespace tutti::runtime
