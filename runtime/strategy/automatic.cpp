#include "strategy/automatic.hpp"

#include <algorithm>
#include <cmath>

namespace tutti::runtime {
namespace {

// These were chosen in bench/simulator.

/// Most of a copy overlaps kernels.
constexpr double share_of_a_copy = 0.2;
constexpr double most_gain_of_staying = 16;
constexpr double fewest_calls_per_octave = 500;
constexpr double octaves_for_a_successor = 0.15;
constexpr double most_tasks_averaged = 512;
/// The slower workers share in what is left, so it is done sooner than the faster ones alone would do it.
constexpr double share_of_the_time_left = 0.35;
/// A place looks only at its first task. One that it would leave for its length must not hide shorter ones.
constexpr double octaves_for_a_long_task = 7;

/// What a task takes from a place. Copies in both directions take a device's time, so it saves those that the
/// cores would need.
Seconds burden(const ReadyTask& task, SpaceId space) {
    const Passage& here = task.passages[space];
    const Seconds copies = here.copies - task.passages[host_space].copies;
    return std::max(here.run + share_of_a_copy * copies, here.run / most_gain_of_staying);
}

/// Sending its data home would take more from a device than running it there.
bool is_best_left_away(const ReadyTask& task) {
    return std::ranges::any_of(task.passages, [&](const Passage& passage) {
        return passage.total() < share_of_a_copy * task.passages[host_space].copies;
    });
}

}  // namespace

// A caller that waits for its oldest result makes no new calls meanwhile. So a call outranks one that gains
// twice as much, if that was made later by as many calls as are unfinished.
double Automatic::handicap_of_youth(const ReadyTask& task, const Situation& situation) {
    const double calls_per_octave =
        std::max(fewest_calls_per_octave, static_cast<double>(situation.ready + situation.unready));
    const double handicap =
        handicap_of_youngest_ +
        (static_cast<double>(task.order) - static_cast<double>(youngest_)) / calls_per_octave;
    if (task.order > youngest_) {
        youngest_ = task.order;
        handicap_of_youngest_ = handicap;
    }
    return handicap;
}

void Automatic::rank(ReadyTask& task, const Situation& situation) {
    const double handicap = handicap_of_youth(task, situation);
    usual_run_.resize(task.passages.size());
    tasks_averaged_ = std::min(tasks_averaged_ + 1, most_tasks_averaged);
    for (SpaceId space = 0; space < task.passages.size(); ++space) {
        Passage& here = task.passages[space];
        usual_run_[space] += ((here.is_open() ? here.run : 0) - usual_run_[space]) / tasks_averaged_;
        const Seconds elsewhere =
            situation.least_elsewhere(space, [&](SpaceId other) { return burden(task, other); });
        // Those with no choice tie, and so go in order of arrival, which leaves the shortest tail.
        if (here.is_open() && (space != host_space || !is_best_left_away(task))) {
            const bool is_long =
                here.run > 2 * usual_run_[space] &&
                here.total() * rate_of_those_faster(task, here.total(), situation) > share_of_the_time_left;
            here.rank = std::log2(elsewhere / burden(task, space)) - handicap -
                        (is_long ? octaves_for_a_long_task : 0);
        }
    }
}

bool Automatic::keeps(const Passage& successor, const Passage& highest) const {
    return successor.rank.value_or(0) > highest.rank.value_or(0) - octaves_for_a_successor;
}

Seconds Automatic::time_to_do_everything(SpaceId space, const Situation& situation) const {
    auto chains = static_cast<double>(situation.ready);
    for (const Place& place : situation.places) {
        chains += place.held;
    }
    // The calls behind the task in question cannot run beside it.
    const double later_calls = static_cast<double>(situation.unready) * (1 - 1 / std::max(chains, 1.0));
    const Place& place = situation.places[space];
    return (place.booked + place.ranked + later_calls * usual_run_[space]) / place.workers;
}

/// How many times a second the places that would end the task before `end` could do everything.
double Automatic::rate_of_those_faster(const ReadyTask& task, Seconds end, const Situation& situation) const {
    double rate = 0;
    for (SpaceId other = 0; other < task.passages.size(); ++other) {
        if (situation.places[other].wait() + task.passages[other].total() < end) {
            rate += 1 / time_to_do_everything(other, situation);
        }
    }
    return rate;
}

bool Automatic::declines(const ReadyTask& task, SpaceId space, const Situation& situation) const {
    const Place& place = situation.places[space];
    const Seconds end = place.wait() + task.passages[space].total();
    for (SpaceId other = 0; other < task.passages.size(); ++other) {
        const Place& rival = situation.places[other];
        const bool has_room_for_all = rival.held + static_cast<int>(situation.ready) <= rival.workers;
        if (rival.wait() + task.passages[other].total() < end &&
            (has_room_for_all || (rival.has_idle_worker() && !place.has_idle_worker()))) {
            return true;
        }
    }
    return end * rate_of_those_faster(task, end, situation) > share_of_the_time_left;
}

}  // namespace tutti::runtime
