#include "call/backlog.hpp"

#include <utility>

#include "call/dispatch.hpp"
#include "call/engine.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

constexpr Seconds quiet_spell = 200 * microsecond;
constexpr Seconds longest_hold = 2 * millisecond;
/// A program that waits after each call gains nothing from being held, so it is left alone for a while.
constexpr int fewest_calls_between_vain_holds = 16;
constexpr int most_calls_between_vain_holds = 256;

}  // namespace

void Backlog::add(Lock& lock, Call& call, bool for_lookahead) {
    for (const Use& use : call.uses) {
        ++use.storage->in_backlog;
    }
    calls_.push_back({&call, call.sequence});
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
    } else if (holding_ && lookahead_.add(engine_, call)) {
        alarm_.set(millisecond);
        while (!calls_.empty() && !stepping_ && step(lock, Mover::caller_passing)) {
        }
    }
}

/// Says whether the first call has left.
bool Backlog::step(Lock& lock, Mover mover) {
    Call& call = *calls_.front().call;
    if (std::exchange(holding_, false)) {
        int& respite = call.component->latest_respite;
        respite = calls_.size() > 1 ? 0
                                    : std::clamp(2 * respite, fewest_calls_between_vain_holds,
                                                 most_calls_between_vain_holds);
        call.component->calls_until_lookahead = respite;
    }
    // The call may have finished, and been reused, by the time that it is known to have left.
    std::vector<Storage*> storages(call.uses.size());
    std::ranges::transform(call.uses, storages.begin(), &Use::storage);

    stepping_ = true;
    const Dispatched result =
        dispatch(lock, engine_, call,
                 {.wait = mover != Mover::caller_passing, .run_here = mover != Mover::own_thread});
    stepping_ = false;

    if (result == Dispatched::yes) {
        calls_.pop_front();
        for (Storage* storage : storages) {
            --storage->in_backlog;
        }
        if (calls_.empty() && !stopping_) {
            alarm_.clear();
        }
    }
    monitor().notify();
    return result == Dispatched::yes;
}

void Backlog::step_or_wait(Lock& lock) {
    if (stepping_) {
        const Sequence first = calls_.front().sequence;
        monitor().wait(lock, [&] { return !stepping_ || calls_.front().sequence != first; });
    } else {
        step(lock, Mover::caller_waiting);
    }
}

void Backlog::clear_for(Lock& lock, const Storage& storage) {
    const Sequence next = Engine::next_sequence;
    while (storage.in_backlog > 0 && calls_.front().sequence < next) {
        step_or_wait(lock);
    }
}

void Backlog::clear(Lock& lock) {
    const Sequence next = Engine::next_sequence;
    while (!calls_.empty() && calls_.front().sequence < next) {
        step_or_wait(lock);
    }
}

bool Backlog::blocks(const Storage& storage, const Footprint& footprint, bool writing) const {
    const auto conflicts = [&](const Use& use) {
        return use.storage == &storage && (writing || use.writes) && use.footprint.overlaps(footprint);
    };
    return storage.in_backlog > 0 && std::ranges::any_of(calls_, [&](const Entry& entry) {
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
            if (calls_.empty() || stepping_ || due > 0) {
                // A caller that is stepping through may stop at any call, and sets no alarm when it does.
                if (!calls_.empty()) {
                    alarm_.set(stepping_ ? millisecond : due);
                }
                const Unlocked unlocked(lock);
                alarm_.wait();
            } else {
                step(lock, Mover::own_thread);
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
