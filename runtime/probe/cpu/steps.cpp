#include "probe/cpu/steps.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace tutti::runtime::cpu {
namespace {

/// On a plateau, latency rises by no more than the first ratio while the size grows by the second at least.
constexpr double most_rise_on_plateau = 1.35;
constexpr double least_width_of_plateau = 1.6;
/// A level is some three times as slow as the one before it. Running out of a TLB costs less.
constexpr double least_rise_between_levels = 2.4;
/// A gentle slope falls into plateaux too, but those are closer than this.
constexpr double least_rise_at_step = 1.6;
constexpr double least_rise_at_line = 1.2;

/// Disturbance only adds time, and a larger size is never truly faster.
void level_down(Curve& curve) {
    for (std::size_t index = curve.size(); index > 1; --index) {
        curve[index - 2].latency = std::min(curve[index - 2].latency, curve[index - 1].latency);
    }
}

/// Takes the widest plateau first, so that a slope's foot does not cut it in two.
void add_plateau_latencies(std::span<const Point> curve, std::vector<double>& latencies) {
    std::size_t best_begin = 0;
    std::size_t best_end = 0;
    double best_width = 0;
    for (std::size_t begin = 0, end = 0; begin < curve.size(); ++begin) {
        while (end < curve.size() && curve[end].latency <= curve[begin].latency * most_rise_on_plateau) {
            ++end;
        }
        const double width =
            static_cast<double>(curve[end - 1].bytes) / static_cast<double>(curve[begin].bytes);
        if (width > best_width) {
            best_begin = begin;
            best_end = end;
            best_width = width;
        }
    }
    if (best_width >= least_width_of_plateau) {
        add_plateau_latencies(curve.first(best_begin), latencies);
        latencies.push_back(curve[(best_begin + best_end) / 2].latency);
        add_plateau_latencies(curve.subspan(best_end), latencies);
    }
}

Curve::const_iterator first_above(const Curve& curve, double latency) {
    return std::ranges::upper_bound(curve, latency, {}, &Point::latency);
}

/// At the last size up to `bytes`, or else at the first.
double latency_at(const Curve& curve, std::size_t bytes) {
    const auto above = std::ranges::upper_bound(curve, bytes, {}, &Point::bytes);
    return (above == curve.begin() ? above : std::prev(above))->latency;
}

}  // namespace

Curve without_translation(Curve curve, const Curve& by_page, std::size_t lines_in_page) {
    if (curve.empty() || by_page.empty()) {
        return curve;
    }
    const Curve measured = curve;
    // The estimate errs on the high side, and must not dig a dip into a plateau.
    const double floor = latency_at(measured, by_page.front().bytes);
    for (Point& point : curve) {
        if (point.bytes > by_page.front().bytes && point.latency > floor) {
            const std::size_t bytes = std::min(point.bytes, by_page.back().bytes);
            const double added = latency_at(by_page, bytes) - latency_at(measured, bytes / lines_in_page);
            point.latency = std::clamp(point.latency - added, floor, point.latency);
        }
    }
    return curve;
}

std::vector<std::size_t> cache_steps(Curve curve) {
    level_down(curve);
    std::vector<double> plateaux;
    add_plateau_latencies(curve, plateaux);
    std::vector<std::size_t> steps;
    for (std::size_t index = 1, first_of_level = 0; index < plateaux.size(); ++index) {
        const double low = plateaux[index - 1];
        const double high = plateaux[index];
        if (high >= low * least_rise_at_step &&
            high >= plateaux[first_of_level] * least_rise_between_levels) {
            first_of_level = index;
            steps.push_back(std::prev(first_above(curve, std::sqrt(low * high)))->bytes);
        }
    }
    return steps;
}

std::optional<std::size_t> line_step(const Curve& curve) {
    Curve levelled = curve;
    level_down(levelled);
    if (levelled.empty() || levelled.back().latency < levelled.front().latency * least_rise_at_line) {
        return std::nullopt;
    }
    return first_above(levelled, (levelled.front().latency + levelled.back().latency) / 2)->bytes;
}

}  // namespace tutti::runtime::cpu
