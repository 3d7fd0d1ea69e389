#include "call/dispatch.hpp"

#include "call/arguments.hpp"
#include "call/binding.hpp"
#include "call/completion.hpp"
#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/exposure.hpp"
#include "call/launches.hpp"
#include "call/offers.hpp"
#include "call/placement.hpp"
#include "schedule/team.hpp"

namespace tutti::runtime {
namespace {

bool waits_for_tasks(const Call& call) {
    return std::ranges::any_of(call.claims, [](const Claim& claim) {
        return claim.piece != nullptr && claim.piece->tasks.block(claim.writes);
    });
}

/// Only footprints are looked at, since pieces may be cut anew during the wait.
void wait_for_operands(Lock& lock, const Call& call, Seconds limit) {
    const auto is_blocked = [](const Claim& claim) {
        return claim.storage != nullptr && claim.storage->is_blocked(claim.footprint, claim.writes);
    };
    monitor().wait(lock, [&] { return std::ranges::none_of(call.claims, is_blocked); }, limit);
}

/// Waits for cores, but not for ever: they may be held by a variant that in turn waits for this thread.
int claim_cores(Lock& lock, Engine& engine, const Call& call) {
    Cores& cores = monitor().cores;
    int granted = 0;
    bool patient = true;
    const auto claim = [&] { return granted > 0 || (granted = cores.claim(call.team, patient)) > 0; };
    if (!monitor().wait(lock, claim, std::max(call.predicted, millisecond))) {
        patient = false;
        std::uint64_t before = 0;
        do {
            before = engine.calls_finished;
        } while (!monitor().wait(lock, claim, 2.0) && engine.calls_finished != before);
    }
    return granted > 0 ? granted : cores.take(call.team.is_exact ? call.team.threads : 1);
}

void fetch_operands(Lock& lock, Engine& engine, const Call& call) {
    std::vector<Homecoming> away;
    for (const Claim& claim : call.claims) {
        if (claim.piece != nullptr && !claim.piece->is_home(claim.writes)) {
            away.push_back({claim.piece, claim.reads, claim.writes});
        }
    }
    engine.coherence.bring_home(lock, away);
}

/// False if the call needs a team that this thread turns out not to be able to lead.
bool run_inline(Lock& lock, Engine& engine, Call& call) {
    count_caller(call, 1);
    if (call.needs_copies) {
        fetch_operands(lock, engine, call);
    }
    // A thread of a parallel region has its core already.
    const bool takes_cores = call.course.takes_a_core && !call.terms.in_parallel_region;
    call.threads = takes_cores ? claim_cores(lock, engine, call) : 1;
    if (call.threads > 1 && engine.machine->has_workers()) {
        engine.machine->policy->host.displace_idle_teams();
    }
    std::optional<Outcome> outcome;
    {
        const Unlocked unlocked(lock);
        if (call.threads == 1 || gather_team(call.team_width(), monitor().cores.disturbances)) {
            outcome = execute(call, Ending::finish);
        }
    }
    if (takes_cores) {
        monitor().cores.give_back(call.threads);
    }
    count_caller(call, -1);
    if (outcome) {
        book_outcome(engine, call, &*outcome);
        book_operands(call);
        finish(engine, call);
    }
    if (takes_cores && engine.machine->has_workers()) {
        engine.machine->policy->host.assign();
    }
    return outcome.has_value();
}

void cancel(Engine& engine, Call& call, std::shared_ptr<Failure> failure) {
    commit_cancelled(call, std::move(failure));
    book_outcome(engine, call, nullptr);
    finish(engine, call);
}

void submit(Lock& lock, Engine& engine, Call& call) {
    copy_values(call);
    engine.tasks.submit(lock, call);
}

/// Run inline, it would hold its caller up little longer than making a task does.
bool is_over_at_once(const Engine& engine, const Choice& choice) {
    return prefers_inline(engine, choice) && engine.offers[choice.offer].total() < longest_inline;
}

/// Nothing that the call depends on is pending, so it can be placed now.
Dispatched place_and_start(Lock& lock, Engine& engine, Call& call, Liberties may) {
    if (std::shared_ptr<Failure> failure = cause_to_cancel(call)) {
        cancel(engine, call, std::move(failure));
        return Dispatched::yes;
    }
    const std::optional<Choice> choice = consider(engine, call, may.run_here);
    if (!choice) {
        cancel(engine, call, new_failure(engine, call, why_nothing_runs(engine, call)));
        return Dispatched::yes;
    }
    if (engine.pooling.wants(call) && !(may.run_here && is_over_at_once(engine, *choice))) {
        submit(lock, engine, call);
        return Dispatched::yes;
    }
    if (may.hold && choice->wants_lookahead) {
        int& respite = call.component->calls_until_lookahead;
        if (respite == 0) {
            const Offer& offer = engine.offers[choice->offer];
            call.course.holding = {offer.space, offer.threads > 1, latest_regret(engine.cargo)};
            return Dispatched::held;
        }
        --respite;
    }
    const bool is_inline = may.run_here && prefers_inline(engine, *choice);
    commit(engine, call, *choice);
    const bool has_run = is_inline
                             ? run_inline(lock, engine, call)
                             : may.run_here && call.space != host_space && launch_here(lock, engine, call);
    if (!has_run) {
        submit(lock, engine, call);
    }
    return Dispatched::yes;
}

}  // namespace

Dispatched dispatch(Lock& lock, Engine& engine, Call& call, Liberties may) {
    for (bool has_lingered = false;; has_lingered = true) {
        if (!bind(lock, engine, call, may.wait)) {
            return Dispatched::would_wait;
        }
        engine.pooling.count(call);
        if (!waits_for_tasks(call)) {
            if (!call.terms.blocking || !is_exposed(call) || cause_to_cancel(call)) {
                return place_and_start(lock, engine, call, may);
            }
            claim_exposed_operands(lock, engine, call);
            continue;
        }
        if (call.terms.blocking) {
            wait_for_operands(lock, call, endless);
            continue;
        }
        // Short calls that queue behind one task would all be tasks for as long as the caller kept ahead.
        // Lingering for longer than one of them takes lets the queue drain.
        const std::optional<Seconds> time =
            may.run_here && !has_lingered ? time_if_short(engine, call) : std::nullopt;
        if (!time) {
            submit(lock, engine, call);
            return Dispatched::yes;
        }
        wait_for_operands(lock, call, 2 * *time + 30 * microsecond);
        if (is_exposed(call)) {
            return Dispatched::would_wait;
        }
    }
}

}  // namespace tutti::runtime
