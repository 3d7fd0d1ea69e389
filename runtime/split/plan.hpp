// How one call is to be cut.
#pragma once

#include "data/storage.hpp"
#include "perfmodel/predictor.hpp"
#include "select/recheck.hpp"
#include "split/costs.hpp"
#include "split/crew.hpp"
#include "split/slicer.hpp"

namespace tutti::runtime {

struct Portion {
    Range range;
    std::size_t candidate = 0;
    SpaceId space = host_space;
    std::size_t lane = 0;
    Load load;
};

/// How a side's measured time becomes a sample of its pace.
struct Pacing {
    Work work;
    double scale = 0;  ///< of the time, to what the whole call would take at that pace
};

struct SplitPlan {
    std::vector<Portion> portions;               ///< in the order of their items, with none empty
    std::vector<std::optional<Pacing>> pacings;  ///< by lane
    std::shared_ptr<const Costs> ordered_by;     ///< null for the caller's order
    Item halo = 0;
    std::vector<bool> travels;  ///< by parameter: it comes from the host, or goes there, on each call
    bool blocks = false;
    bool is_warm = false;  ///< a call like it has been split like this before
    bool is_counted = true;
    Seconds predicted = 0;        ///< zero if the cut was given
    Seconds predicted_whole = 0;  ///< endless if it could not stay whole

    /// Adds `chunks` portions, or fewer if there are too few items.
    void add(const Slicer& slicer, const Profile& profile, Portion whole, int chunks);
    Layout layout() const;
};

/// What a component remembers of calls that are alike.
struct SplitMemo {
    std::uint64_t key = 0;
    int calls_to_leave_whole = 0;  ///< before anybody looks again
    int calls_left_in_doubt = 0;   ///< whole, so far, for want of a sure time
    Recheck of_whole;
    Recheck of_split;
    unsigned splits = 0;  ///< since the layout last changed
    Layout layout;        ///< of the latest call; empty if that was whole
    bool is_ordered = false;
    Seconds lost = 0;                     ///< by not changing the layout
    double reluctance = 1;                ///< doubles whenever another call undoes a layout
    std::vector<std::uint64_t> versions;  ///< of the containers, by parameter
};

struct SplitMemory {
    std::deque<KeptCosts> costs;
    std::vector<SplitMemo> memos;
};

/// Nothing if the call is to stay whole. May wait for the CSR offsets of a call that is worth splitting.
std::optional<SplitPlan> plan_split(Lock& lock, Engine& engine, const Call& call, const Weighing& weighing);

struct Use;

/// Without the lock. `uses` and `context` are those of the whole call.
void run_split(const Invocation& invocation, const SplitPlan& plan, std::vector<Use> uses, Context context);

}  // namespace tutti::runtime
