// How many calls could run side by side. Queues cannot tell: a caller that runs each call itself, with a
// team, never lets one form. So each call gets a level, one above all that it or its caller had to wait for,
// and those on one level are counted.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace tutti::runtime {

using Level = std::uint64_t;

/// The levels of the latest calls on one piece of data.
struct Levels {
    Level written = 0;
    Level used = 0;

    Level awaited_by(bool writing) const { return writing ? used : written; }
    void note(Level level, bool writing) {
        used = std::max(used, level);
        written = writing ? level : written;
    }
};

class Breadth {
public:
    /// Counts a call whose operands made it wait for `awaited`.
    Level add(Level awaited) {
        const Level level = std::max(awaited, highest_awaited) + 1;
        highest = std::max(highest, level);
        Count& count = counts_[level % counts_.size()];
        count = {level, count.level == level ? count.calls + 1 : 1};
        return level;
    }

    /// Zero for a level that is long past.
    std::uint64_t calls_on(Level level) const {
        const Count& count = counts_[level % counts_.size()];
        return count.level == level ? count.calls : 0;
    }

    static void note_wait_for(Level level) { highest_awaited = std::max(highest_awaited, level); }
    static void note_wait_for_all() { highest_awaited = highest; }

private:
    struct Count {
        Level level = 0;
        std::uint64_t calls = 0;
    };

    // Of the whole program, since containers outlive the runtime.
    static inline Level highest_awaited = 0;
    static inline Level highest = 0;

    std::array<Count, 1024> counts_{};
};

}  // namespace tutti::runtime
