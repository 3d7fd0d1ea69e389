#include "select/balance.hpp"

#include <cmath>
#include <limits>

namespace tutti::runtime {
namespace {

/// A task, its buffers and its copies' latencies.
constexpr Seconds cost_of_a_chunk = 100 * microsecond;
constexpr double most_chunks_for_overlap = 16;
constexpr double least_gain_of_a_side = 1.02;

double work_for(const Side& side, const Load& load) {
    return side.space == host_space ? std::max(load.cost, side.threads * load.peak)
                                    : load.cost + side.unevenness * (load.wide_cost() - load.cost);
}

/// Each side takes all that it could finish within `limit`. Says whether that leaves nothing.
bool fill(std::span<const Side> sides, const std::vector<bool>& is_left_out, const Profile& profile,
          const Load& whole, Seconds limit, std::vector<Item>& ends) {
    std::size_t first = 0;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Side& side = sides[index];
        std::size_t end = first;
        for (std::size_t too_far = profile.steps() + 1; !is_left_out[index] && end + 1 < too_far;) {
            const std::size_t middle = (end + too_far) / 2;
            const bool fits =
                side.pace * shift_of(side, profile.between_steps(first, middle), whole).seconds <= limit;
            (fits ? end : too_far) = middle;
        }
        ends[index] = profile.item_at(first = end);
    }
    return first == profile.steps();
}

Division balance_without(std::span<const Side> sides, const std::vector<bool>& is_left_out,
                         const Profile& profile, const Load& whole) {
    Division best = {std::vector<Item>(sides.size()), std::numeric_limits<Seconds>::infinity()};
    for (std::size_t index = 0; index < sides.size(); ++index) {
        const Seconds alone = sides[index].pace * shift_of(sides[index], profile.total(), whole).seconds;
        if (!is_left_out[index] && alone < best.seconds) {
            best.seconds = alone;
            std::ranges::fill(best.ends, 0);
            std::ranges::fill(std::span(best.ends).subspan(index), profile.items());
        }
    }
    std::vector<Item> ends(sides.size());
    for (Seconds too_short = 0; std::isfinite(best.seconds) && too_short < 0.998 * best.seconds;) {
        const Seconds limit = (too_short + best.seconds) / 2;
        if (fill(sides, is_left_out, profile, whole, limit, ends)) {
            best = {ends, std::min(limit, time_for(sides, ends, profile, whole))};
        } else {
            too_short = limit;
        }
    }
    return best;
}

}  // namespace

Shift shift_of(const Side& side, const Load& part, const Load& whole) {
    const Seconds run = side.run * work_for(side, part) / work_for(side, whole);
    const Seconds copies =
        side.item_copies * part.items / whole.items + side.entry_copies * part.cost / whole.cost;
    const Seconds hideable = side.may_overlap ? std::min(run, copies) : 0;
    const double chunks =
        std::min(std::max({std::min(std::round(std::sqrt(hideable / (cost_of_a_chunk + side.seam))),
                                    most_chunks_for_overlap),
                           std::ceil(part.items / whole.items / side.largest_chunk), 1.0}),
                 std::max(part.items, 1.0));
    return {run,
            side.fixed + run + copies - hideable * (1 - 1 / chunks) + (chunks - 1) * cost_of_a_chunk +
                chunks * side.seam,
            static_cast<int>(std::min(chunks, 1e6))};
}

Seconds time_for(std::span<const Side> sides, std::span<const Item> ends, const Profile& profile,
                 const Load& whole) {
    Seconds longest = 0;
    for (std::size_t index = 0; index < sides.size(); ++index) {
        if (const Item first = index > 0 ? ends[index - 1] : 0; first < ends[index]) {
            const Side& side = sides[index];
            longest = std::max(
                longest, side.pace * shift_of(side, profile.between(first, ends[index]), whole).seconds);
        }
    }
    return longest;
}

Division balance(std::span<const Side> sides, const Profile& profile, const Load& whole) {
    std::vector<bool> is_left_out(sides.size());
    Division best = balance_without(sides, is_left_out, profile, whole);
    const Seconds with_all = best.seconds;
    for (std::size_t index = sides.size(); index-- > 0 && sides.size() > 1;) {
        is_left_out[index] = true;
        if (Division fewer = balance_without(sides, is_left_out, profile, whole);
            fewer.seconds <= least_gain_of_a_side * with_all) {
            best = std::move(fewer);
        } else {
            is_left_out[index] = false;
        }
    }
    return best;
}

}  // namespace tutti::runtime
