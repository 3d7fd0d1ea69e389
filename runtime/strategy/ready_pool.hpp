// The ready tasks that no place has yet been given. A task is bound only when a place asks for work, which
// it does a little before it runs out, so that copies overlap kernels. Each step takes logarithmic time.
#pragma once

#include <map>

#include "strategy/strategy.hpp"

namespace tutti::runtime {

struct Handing {
    ReadyTask* task;
    SpaceId space;
};

class ReadyPool {
public:
    ReadyPool(std::unique_ptr<Strategy> strategy, std::vector<Place> places);

    /// The task must stay where it is until it has been handed out.
    void add(ReadyTask& task);
    /// For one in the pool, once the kernels that it was tied to have ended.
    void untie(ReadyTask& task);

    /// Ask until there is nothing, and again whenever a task has been added or has finished.
    /// While tasks are ready and no place holds one, there is always something.
    std::optional<Handing> next();

    bool is_empty() const { return situation.ready == 0; }

    /// A task that this many later ones have overtaken goes next, to its fastest place.
    static constexpr std::uint64_t most_overtakings = 8192;

    /// Its user keeps the places' loads and the unready calls up to date.
    Situation situation;

private:
    /// The negated rank, and the arrival.
    using Key = std::pair<double, std::uint64_t>;

    bool asks_for_work(SpaceId space) const;
    ReadyTask* choice_of(SpaceId space) const;
    Handing hand_out(ReadyTask& task, SpaceId space);

    std::unique_ptr<Strategy> strategy_;
    std::vector<std::map<Key, ReadyTask*>> queues_;  ///< by space
    std::vector<ReadyTask*> successors_;             ///< by space; may be null
    std::map<std::uint64_t, ReadyTask*> by_arrival_;
    std::uint64_t arrivals_ = 0;
};

}  // namespace tutti::runtime
