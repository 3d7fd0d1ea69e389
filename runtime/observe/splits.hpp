// Counts the calls that were split. Needs the monitor's lock.
#pragma once

#include "tutti/runtime.h"

namespace tutti::runtime {

struct SplitCounts {
    std::uint64_t calls = 0;
    Split latest;
};

/// Never destroyed, since calls may be made while the program exits.
inline SplitCounts& split_counts() {
    static auto* const counts = new SplitCounts;
    return *counts;
}

inline void count_split(Split split) {
    split_counts() = {split_counts().calls + 1, std::move(split)};
}

}  // namespace tutti::runtime
