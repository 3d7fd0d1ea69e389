// What each item of a call costs. The costs, and the ordering made from them, are kept while they stay the
// same.
#pragma once

#include <deque>
#include <memory>
#include <mutex>

#include "select/profile.hpp"
#include "support/lock.hpp"

namespace tutti::runtime {

struct Call;
struct Engine;

class Costs {
public:
    struct Ordering {
        std::vector<std::uint32_t> items;
        Profile profile;
    };

    explicit Costs(std::vector<float> of_items);

    /// Made at the first asking, by any thread.
    const Ordering& ordering() const;

    const std::vector<float> each;
    const Profile profile;
    const std::uint64_t id;

private:
    mutable std::once_flag once_;
    mutable Ordering ordering_;
};

/// The costs of a component's latest few sets of operands. Needs the monitor's lock.
struct KeptCosts {
    std::uint64_t place = 0;
    std::uint64_t version = 0;  ///< of all that they were computed from
    std::shared_ptr<const Costs> costs;
};

struct Weighing {
    std::shared_ptr<const Costs> costs;  ///< null if there are too few or too many items
    bool is_new = false;
};

/// By the interface's `cost`, or else by the lengths of its rows. May wait for the operands that it reads.
Weighing weigh_items(Lock& lock, Engine& engine, const Call& call);

/// For an interface with `cost`, puts them into the call's context.
void put_in_context(Call& call, const Load& load);
Weighing weigh_for_context(Lock& lock, Engine& engine, Call& call);

}  // namespace tutti::runtime
