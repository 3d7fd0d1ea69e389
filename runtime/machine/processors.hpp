#pragma once

#include <sched.h>

#include <optional>
#include <string>

#include "support/settings.hpp"

namespace tutti::runtime {

/// The processors that this process may use. Ranks that were given the same ones divide them.
class Processors {
public:
    /// A cgroup's quota, which the ranks of a node share, is looked for under `root`.
    explicit Processors(const std::optional<Rank>& rank, const std::string& root = "");

    /// How many of them it may keep busy.
    int count() const { return count_; }
    const cpu_set_t& allowed() const { return allowed_; }

private:
    void share_with_other_ranks(const Rank& rank);

    cpu_set_t allowed_{};
    int count_ = 1;
};

}  // namespace tutti::runtime
