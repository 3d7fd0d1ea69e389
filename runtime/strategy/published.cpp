#include "strategy/published.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace tutti::runtime {
namespace {

constexpr double share_that_keeps_a_successor = 0.8;

std::span<const Passage> on_devices(const ReadyTask& task) {
    return std::span(task.passages).subspan(1);
}

/// Both ends of one queue.
double between_cores_and(Seconds on_device, const ReadyTask& task, SpaceId space) {
    const Seconds on_core = task.passages[host_space].run;
    return space == host_space ? on_device / on_core : on_core / on_device;
}

}  // namespace

void Fcfs::rank(ReadyTask& task, const Situation& /*situation*/) {
    for (Passage& passage : task.passages) {
        passage.rank = passage.is_open() ? std::optional(0.0) : std::nullopt;
    }
}

void Heft::rank(ReadyTask& task, const Situation& situation) {
    SpaceId best = host_space;
    Seconds earliest = endless;
    for (SpaceId space = 0; space < task.passages.size(); ++space) {
        const Place& place = situation.places[space];
        const Seconds end = place.wait() + place.ranked / place.workers + task.passages[space].total();
        if (end < earliest) {
            best = space;
            earliest = end;
        }
    }
    task.passages[best].rank = 0;
}

void BySpeedUp::rank(ReadyTask& task, const Situation& situation) {
    for (SpaceId space = 0; space < task.passages.size(); ++space) {
        if (task.passages[space].is_open()) {
            task.passages[space].rank = speed_up(task, space, situation);
        }
    }
}

bool BySpeedUp::keeps(const Passage& successor, const Passage& highest) const {
    return successor.rank.value_or(0) > share_that_keeps_a_successor * highest.rank.value_or(0);
}

bool BySpeedUp::declines(const ReadyTask& task, SpaceId space, const Situation& situation) const {
    int faster_workers = 0;
    for (SpaceId other = 0; other < task.passages.size(); ++other) {
        faster_workers +=
            task.passages[other].run < task.passages[space].run ? situation.places[other].workers : 0;
    }
    const double turns = std::ceil(static_cast<double>(situation.ready) / std::max(faster_workers, 1));
    return faster_workers > 0 && task.passages[space].rank.value_or(0) * turns < 1;
}

double Pats::speed_up(const ReadyTask& task, SpaceId space, const Situation& /*situation*/) const {
    const std::span<const Passage> devices = on_devices(task);
    const auto first = std::ranges::find_if(devices, &Passage::is_open);
    return between_cores_and(first != devices.end() ? first->run : endless, task, space);
}

double Padas::speed_up(const ReadyTask& task, SpaceId space, const Situation& /*situation*/) const {
    Seconds fastest = endless;
    for (const Passage& passage : on_devices(task)) {
        fastest = std::min(fastest, passage.run);
    }
    return between_cores_and(fastest, task, space);
}

double Pams::speed_up(const ReadyTask& task, SpaceId space, const Situation& situation) const {
    const auto run_in = [&](SpaceId one) { return task.passages[one].run; };
    return situation.least_elsewhere(space, run_in) / run_in(space);
}

}  // namespace tutti::runtime
