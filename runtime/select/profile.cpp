#include "select/profile.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace tutti::runtime {
namespace {

constexpr Item wanted_steps = 256;
constexpr Item warp = 32;

}  // namespace

Item Profile::grain_for(Item items) {
    return items >= 64 * warp ? warp : 1;
}

Profile Profile::of_sums(Item items, const std::function<double(Item)>& cost_before) {
    Profile profile;
    const Item grain = grain_for(items);
    const Item step = std::max(items / wanted_steps / grain, Item{1}) * grain;
    for (Item item = 0; item < items;) {
        item += std::min(step, items - item);
        const double cost = std::max(cost_before(item), profile.marks_.back().cost);
        profile.marks_.push_back({item, cost, cost});
    }
    return profile;
}

Profile Profile::even(Item items) {
    return of_sums(items, [](Item item) { return static_cast<double>(item); });
}

Profile Profile::of_costs(std::span<const float> costs, std::span<const std::uint32_t> order) {
    Profile profile;
    profile.has_peaks_ = true;
    const Item items = std::ssize(costs);
    const Item grain = grain_for(items);
    const double cost_of_step = std::accumulate(costs.begin(), costs.end(), 0.0) / wanted_steps;
    Mark mark;
    while (mark.item < items) {
        const Item count = std::min(grain, items - mark.item);
        float costliest = 0;
        for (const Item end = mark.item + count; mark.item < end; ++mark.item) {
            const auto place = static_cast<std::size_t>(mark.item);
            const float cost = costs[order.empty() ? place : order[place]];
            mark.cost += cost;
            costliest = std::max(costliest, cost);
        }
        mark.lockstep += static_cast<double>(count) * costliest;
        mark.peak = std::max<double>(mark.peak, costliest);
        const Mark& last = profile.marks_.back();
        if (mark.item == items || mark.cost - last.cost >= cost_of_step ||
            (mark.item - last.item) * wanted_steps >= items) {
            profile.marks_.push_back(mark);
            mark.peak = 0;
        }
    }
    return profile;
}

Load Profile::between_steps(std::size_t first, std::size_t end) const {
    const Mark& from = marks_[first];
    const Mark& to = marks_[end];
    Load load = {static_cast<double>(to.item - from.item), to.cost - from.cost, to.lockstep - from.lockstep};
    for (std::size_t step = first; has_peaks_ && step < end; ++step) {
        load.peak = std::max(load.peak, marks_[step + 1].peak);
    }
    return load;
}

std::size_t Profile::step_of(Item item) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(marks_, item, {}, &Mark::item) -
                                    marks_.begin()) -
           1;
}

Load Profile::between(Item first, Item end) const {
    if (first >= end) {
        return {};
    }
    const std::size_t low = step_of(first);
    const std::size_t high = step_of(end - 1);
    Load load = between_steps(low, high + 1);
    for (const auto& [step, left_out] :
         {std::pair(low, first - item_at(low)), {high, item_at(high + 1) - end}}) {
        const Load whole = between_steps(step, step + 1);
        const double share = static_cast<double>(left_out) / whole.items;
        load = {load.items - static_cast<double>(left_out), load.cost - share * whole.cost,
                load.lockstep - share * whole.lockstep, load.peak};
    }
    return load;
}

Item Profile::item_at_share(double of_cost) const {
    const double cost = of_cost * marks_.back().cost;
    const auto after = std::ranges::lower_bound(marks_, cost, {}, &Mark::cost);
    if (after == marks_.begin() || after == marks_.end()) {
        return after == marks_.begin() ? 0 : items();
    }
    const Mark& before = *std::prev(after);
    return before.item + std::llround((cost - before.cost) / (after->cost - before.cost) *
                                      static_cast<double>(after->item - before.item));
}

std::vector<std::uint32_t> costliest_first(std::span<const float> costs) {
    // The exponent and three more bits of a float that is not negative.
    constexpr std::size_t ranks = 1U << 11U;
    const auto rank_of = [](float cost) {
        return ranks - 1 - (std::bit_cast<std::uint32_t>(cost) >> 20U & (ranks - 1));
    };
    std::vector<std::size_t> places(ranks);
    for (const float cost : costs) {
        ++places[rank_of(cost)];
    }
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    std::vector<std::uint32_t> order(costs.size());
    for (std::size_t item = 0; item < costs.size(); ++item) {
        order[places[rank_of(costs[item])]++] = static_cast<std::uint32_t>(item);
    }
    return order;
}

}  // namespace tutti::runtime
