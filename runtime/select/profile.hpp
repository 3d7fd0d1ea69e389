// How the work of a call lies along its items, in a few hundred steps.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace tutti::runtime {

using Item = std::int64_t;

/// Of some items together.
struct Load {
    double items = 0;
    double cost = 0;
    double lockstep = 0;  ///< if each warp of them costs as much as its costliest
    double peak = 0;      ///< the costliest; zero where that is not known to matter

    /// What they cost a GPU, which is idle in so many lanes while it finishes the costliest.
    double wide_cost() const { return lockstep + 32768 * peak; }
};

class Profile {
public:
    /// `cost_before` an item is a running sum, and is asked only at the steps.
    static Profile of_sums(Item items, const std::function<double(Item)>& cost_before);
    static Profile even(Item items);
    /// With `order`, the cost at each place is that of the item which it names. Some cost is above zero.
    static Profile of_costs(std::span<const float> costs, std::span<const std::uint32_t> order = {});

    /// Among many items, cuts fall between warps.
    static Item grain_for(Item items);

    /// Cuts are made at the steps, from 0 to this.
    std::size_t steps() const { return marks_.size() - 1; }
    Item item_at(std::size_t step) const { return marks_[step].item; }
    Item items() const { return marks_.back().item; }

    Load between_steps(std::size_t first, std::size_t end) const;
    Load total() const { return between_steps(0, steps()); }
    /// Within a step, items are taken to be alike.
    Load between(Item first, Item end) const;
    Item item_at_share(double of_cost) const;

private:
    struct Mark {
        Item item = 0;
        double cost = 0;  ///< of all before it, like the next
        double lockstep = 0;
        double peak = 0;  ///< since the mark before
    };

    std::size_t step_of(Item item) const;

    std::vector<Mark> marks_ = {{}};
    bool has_peaks_ = false;
};

/// The items from the costliest down, to an eighth of an octave, and among equals as they were.
std::vector<std::uint32_t> costliest_first(std::span<const float> costs);

}  // namespace tutti::runtime
