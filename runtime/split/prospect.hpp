// A call that may be split, as planning sees it: its work, and what each device would make of it. Needs the
// monitor's lock.
#pragma once

#include "select/balance.hpp"
#include "split/freight.hpp"

namespace tutti::runtime {

/// How a call's devices work.
struct Manner {
    bool is_alone = false;  ///< one device, in chunks
    bool is_ordered = false;
};

/// What to take for a side's pace.
enum class Pace {
    measured,
    hoped,     ///< at its best, while it rests on few samples
    presumed,  ///< no worse than if it had never been measured
};

class SplitProspect {
public:
    /// CSR offsets are on the host, and the call is regular. `versions` are as for Freight.
    SplitProspect(Engine& engine, const Call& call, Weighing weighing,
                  const std::vector<std::uint64_t>* versions);

    /// The best variant of each space that has one whose time is known, the host first.
    std::vector<Side> sides(Manner manner, Pace pace) const;
    Activity activity_for(Manner manner) const;

    struct Whole {
        Seconds seconds = endless;
        double doubt = 1;
    };
    /// On the best single device, once its operands are where they will stay.
    Whole whole() const;

    bool can_be_ordered() const;
    /// Whether that could repay sorting the items.
    bool may_gain_by_order() const;
    /// Before anything is asked about an ordered call. False if there are too many items.
    bool weigh(Lock& lock);

    const Profile& profile(bool is_ordered) const {
        return is_ordered ? weighing_.costs->ordering().profile : profile_;
    }
    /// In the caller's order, as that profile counts it.
    Load load(bool is_ordered) const {
        return is_ordered ? weighing_.costs->profile.total() : profile_.total();
    }

    /// With no portions yet.
    SplitPlan blank_plan(bool is_ordered) const;

    const Slicer slicer;
    const Freight freight;
    const bool must_split;  ///< no device can take it whole

private:
    struct Runner {
        std::size_t candidate = 0;
        int threads = 1;
        Estimate run;
    };

    Context context_of_first(Item items) const;
    Estimate run_of(std::size_t candidate, int threads) const;
    std::optional<Runner> best_in(SpaceId space, int cores) const;
    double loss_to_uneven_rows(const Runner& runner) const;
    Seconds time_to_order() const;
    Side side_of(SpaceId space, const Runner& runner, Manner manner) const;

    Engine& engine_;
    const Call& call_;
    Weighing weighing_;
    Profile profile_;
    Item halo_;
};

}  // namespace tutti::runtime
