#include "call/backlog.hpp"

#include <omp.h>

#include <ranges>
#include <unordered_set>
#include <utility>

#include "call/dispatch.hpp"
#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

constexpr Seconds quiet_spell = 200 * microsecond;
constexpr Seconds longest_hold = 2 * millisecond;
/// A device runs dry while its calls are held, so a hold that is going nowhere ends after this many.
constexpr std::size_t calls_to_judge_a_hold = 8;
/// A program that waits after each call gains nothing from being held, so it is left alone for a while.
constexpr int fewest_calls_between_vain_holds = 16;
constexpr int most_calls_between_vain_holds = 256;

/// In a parallel region, it cannot give the call the team that it may want. In other modes than the call's,
/// neither it nor its team would compute what the caller asked for. Its OnlyVariant objects would bind the
/// calls that the variant makes.
bool suits_this_thread(const Call& call) {
    return (call.terms.in_parallel_region || omp_in_parallel() == 0) &&
           call.terms.only_variants_key == only_variants_key() &&
           call.terms.modes.are_same_as(CallerModes::of_this_thread());
}

}  // namespace

void Backlog::add(Lock& lock, Call& call, bool for_lookahead) {
    Entry entry = {&call, call.sequence, {}};
    for (const Use& use : call.uses) {
        ++entry.storages.emplace_back(use.storage)->in_backlog;
    }
    calls_.emplace(next_turn_++, std::move(entry));
    last_added_ = now();
    if (calls_.size() == 1) {
        holding_ = for_lookahead;
        held_since_ = last_added_;
        if (holding_) {
            lookahead_.begin(engine_, call);
        }
        if (!thread_.joinable()) {
            thread_ = std::thread([this] { serve(); });
        }
        alarm_.set(holding_ ? quiet_spell : 0);
    } else if (holding_ && (lookahead_.add(engine_, call) || holds_in_vain())) {
        alarm_.set(millisecond);
        while (!calls_.empty() && !first().is_stepping &&
               step(lock, calls_.begin()->first, Mover::caller_passing)) {
        }
    }
}

bool Backlog::holds_in_vain() const {
    return calls_.size() == 1 || (calls_.size() >= calls_to_judge_a_hold && lookahead_.is_hopeless());
}

/// Says whether the call has left. No earlier one that is here shares a storage with it.
bool Backlog::step(Lock& lock, Turn turn, Mover mover) {
    if (std::exchange(holding_, false)) {
        Component& held = *first().call->component;
        held.latest_respite = holds_in_vain()
                                  ? std::clamp(2 * held.latest_respite, fewest_calls_between_vain_holds,
                                               most_calls_between_vain_holds)
                                  : 0;
        held.calls_until_lookahead = held.latest_respite;
    }
    Entry& entry = calls_.at(turn);
    entry.is_stepping = true;
    const Dispatched result =
        dispatch(lock, engine_, *entry.call,
                 {.wait = mover != Mover::caller_passing,
                  .run_here = mover != Mover::own_thread && suits_this_thread(*entry.call)});
    entry.is_stepping = false;

    if (result == Dispatched::yes) {
        for (Storage* storage : entry.storages) {
            --storage->in_backlog;
        }
        calls_.erase(turn);
        if (calls_.empty() && !stopping_) {
            alarm_.clear();
        }
    }
    monitor().notify();
    return result == Dispatched::yes;
}

void Backlog::see_off(Lock& lock, Turn turn) {
    while (monitor().wait(lock, [&] { return !calls_.contains(turn) || !calls_.at(turn).is_stepping; }) &&
           calls_.contains(turn)) {
        step(lock, turn, Mover::caller_waiting);
    }
}

void Backlog::clear_for(Lock& lock, const Storage& storage) {
    if (storage.in_backlog == 0) {
        return;
    }
    // A call on other data may wait for long, and must not hold these up.
    std::unordered_set<const Storage*> involved = {&storage};
    std::vector<Turn> needed;
    for (const auto& [turn, entry] : std::views::reverse(calls_)) {
        const std::vector<Storage*>& used = entry.storages;
        if (std::ranges::any_of(used, [&](const Storage* one) { return involved.contains(one); })) {
            involved.insert(used.begin(), used.end());
            needed.push_back(turn);
        }
    }
    for (; !needed.empty(); needed.pop_back()) {
        see_off(lock, needed.back());
    }
}

void Backlog::clear(Lock& lock) {
    const Turn next = next_turn_;
    while (!calls_.empty() && calls_.begin()->first < next) {
        see_off(lock, calls_.begin()->first);
    }
}

bool Backlog::blocks(const Storage& storage, const Footprint& footprint, bool writing) const {
    const auto conflicts = [&](const Use& use) {
        return use.storage == &storage && (writing || use.writes) && use.footprint.overlaps(footprint);
    };
    return storage.in_backlog > 0 && std::ranges::any_of(calls_, [&](const auto& waiting) {
               const Entry& entry = waiting.second;
               return entry.call->sequence == entry.sequence &&
                      std::ranges::any_of(entry.call->uses, conflicts);
           });
}

void Backlog::serve() {
    Lock lock(monitor().mutex);
    try {
        while (!stopping_) {
            const Seconds due =
                holding_ ? std::min(last_added_ + quiet_spell, held_since_ + longest_hold) - now() : 0;
            if (calls_.empty() || first().is_stepping || due > 0) {
                // A caller that is stepping through may stop at any call, and sets no alarm when it does.
                if (!calls_.empty()) {
                    alarm_.set(first().is_stepping ? millisecond : due);
                }
                const Unlocked unlocked(lock);
                alarm_.wait();
            } else {
                step(lock, calls_.begin()->first, Mover::own_thread);
            }
        }
    } catch (const Error&) {
        monitor().untell_breakage();
    }
}

void Backlog::stop(Lock& lock) {
    stopping_ = true;
    if (thread_.joinable()) {
        alarm_.set(0);
        const Unlocked unlocked(lock);
        thread_.join();
    }
}

}  // namespace tutti::runtime
