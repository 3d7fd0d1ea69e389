#include "strategy/ready_pool.hpp"

#include <algorithm>

namespace tutti::runtime {
namespace {

/// One runs, the next has its operands, and those of the third are on their way.
constexpr int fewest_on_a_device = 3;
/// Short kernels end sooner than they can be launched, so the queue must be filled while long ones run.
constexpr Seconds least_work_on_a_device = 2 * millisecond;
constexpr int most_on_a_device = 32;
/// A device makes a core's copies between its own kernels, so they are asked for early.
constexpr int cores_per_task_ahead = 6;

SpaceId fastest_place(const ReadyTask& task) {
    const auto fastest = std::ranges::min_element(
        task.passages, {}, [](const Passage& passage) { return passage.rank ? passage.total() : endless; });
    return static_cast<SpaceId>(fastest - task.passages.begin());
}

}  // namespace

ReadyPool::ReadyPool(std::unique_ptr<Strategy> strategy, std::vector<Place> places)
    : situation{std::move(places)},
      strategy_(std::move(strategy)),
      queues_(situation.places.size()),
      successors_(situation.places.size()) {}

void ReadyPool::add(ReadyTask& task) {
    task.arrival = arrivals_++;
    strategy_->rank(task, situation);
    for (SpaceId space = 0; space < queues_.size(); ++space) {
        if (const Passage& passage = task.passages[space]; passage.rank) {
            situation.places[space].ranked += passage.run;
            if (task.tied_to.value_or(space) == space) {
                queues_[space].emplace(Key(-*passage.rank, task.arrival), &task);
                successors_[space] =
                    space != host_space && task.follows == space ? &task : successors_[space];
            }
        }
    }
    by_arrival_.emplace_hint(by_arrival_.end(), task.arrival, &task);
    ++situation.ready;
}

void ReadyPool::untie(ReadyTask& task) {
    task.tied_to.reset();
    for (SpaceId space = 0; space < queues_.size(); ++space) {
        if (const std::optional<double> rank = task.passages[space].rank) {
            queues_[space].emplace(Key(-*rank, task.arrival), &task);
        }
    }
}

bool ReadyPool::asks_for_work(SpaceId space) const {
    const Place& place = situation.places[space];
    if (space == host_space) {
        return place.held < place.workers + (queues_.size() > 1 ? place.workers / cores_per_task_ahead : 0);
    }
    return place.held < fewest_on_a_device ||
           (place.held < most_on_a_device && place.booked < least_work_on_a_device);
}

ReadyTask* ReadyPool::choice_of(SpaceId space) const {
    if (queues_[space].empty() || !asks_for_work(space)) {
        return nullptr;
    }
    ReadyTask* task = queues_[space].begin()->second;
    if (ReadyTask* successor = successors_[space];
        successor != nullptr && strategy_->keeps(successor->passages[space], task->passages[space])) {
        task = successor;
    }
    return strategy_->declines(*task, space, situation) ? nullptr : task;
}

std::optional<Handing> ReadyPool::next() {
    if (is_empty()) {
        return std::nullopt;
    }
    ReadyTask& oldest = *by_arrival_.begin()->second;
    const std::uint64_t overtakings = arrivals_ - oldest.arrival - situation.ready;
    if (overtakings >= most_overtakings && asks_for_work(fastest_place(oldest))) {
        return hand_out(oldest, fastest_place(oldest));
    }
    // Idle workers are served before any that ask ahead, and devices before cores.
    for (const bool is_idle : {true, false}) {
        for (SpaceId turn = 1; turn <= queues_.size(); ++turn) {
            const auto space = static_cast<SpaceId>(turn % queues_.size());
            if (ReadyTask* task =
                    situation.places[space].has_idle_worker() == is_idle ? choice_of(space) : nullptr) {
                return hand_out(*task, space);
            }
        }
    }
    if (std::ranges::all_of(situation.places, [](const Place& place) { return place.held == 0; })) {
        return hand_out(oldest, fastest_place(oldest));
    }
    return std::nullopt;
}

Handing ReadyPool::hand_out(ReadyTask& task, SpaceId space) {
    for (SpaceId each = 0; each < queues_.size(); ++each) {
        if (const Passage& passage = task.passages[each]; passage.rank) {
            queues_[each].erase(Key(-*passage.rank, task.arrival));
            Seconds& ranked = situation.places[each].ranked;
            ranked = std::max(ranked - passage.run, 0.0);
            successors_[each] = successors_[each] == &task ? nullptr : successors_[each];
        }
    }
    by_arrival_.erase(task.arrival);
    --situation.ready;
    return {&task, space};
}

}  // namespace tutti::runtime
