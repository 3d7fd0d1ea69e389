// What a strategy sees: the calls that are ready, and the places that could run them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "select/residency.hpp"

namespace tutti::runtime {

/// How a task would run in one place.
struct Passage {
    Seconds run = endless;       ///< on one worker; above zero
    Seconds copies = 0;          ///< of the operands that are not there
    std::optional<double> rank;  ///< by the strategy: the highest goes first, and one without never goes

    bool is_open() const { return run < endless; }
    Seconds total() const { return run + copies; }
};

struct ReadyTask {
    std::uint64_t order = 0;         ///< in the program
    std::vector<Passage> passages;   ///< by space; at least one is open
    std::optional<SpaceId> follows;  ///< where its latest predecessor ran
    /// A device whose running kernels have its operands. It can queue the task behind them. Any other place
    /// would wait, and so would that device's worker, if it were asked for the copies.
    std::optional<SpaceId> tied_to;
    std::uint64_t arrival = 0;  ///< by the pool: how many became ready before it
};

/// The cores together, or one device.
struct Place {
    unsigned kind = 0;  ///< the same for like devices, and zero for the cores alone
    int workers = 1;
    int held = 0;        ///< the tasks that it has been given and has not finished, a team's once a thread
    Seconds booked = 0;  ///< their predicted times, together
    Seconds ranked = 0;  ///< by the pool: the time here of the ready tasks that have a rank here

    bool has_idle_worker() const { return held < workers; }
    /// Until one more task would start.
    Seconds wait() const { return has_idle_worker() ? 0 : booked / held * (held - workers + 1) / workers; }
};

struct Situation {
    std::vector<Place> places;  ///< by space
    std::size_t ready = 0;      ///< by the pool
    std::size_t unready = 0;    ///< calls that have been made, and wait for others

    /// The least `time_in(other)` over the spaces of another kind.
    template <class Time>
    Seconds least_elsewhere(SpaceId space, Time time_in) const {
        Seconds least = endless;
        for (SpaceId other = 0; other < places.size(); ++other) {
            if (places[other].kind != places[space].kind) {
                least = std::min(least, time_in(other));
            }
        }
        return least;
    }
};

}  // namespace tutti::runtime
