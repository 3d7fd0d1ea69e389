#include "call/placement.hpp"

#include <starpu.h>

#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/preparation.hpp"
#include "schedule/team.hpp"

namespace tutti::runtime {
namespace {

/// A team leaves no core for other calls, so its task pays only by letting the caller feed the devices. It
/// costs some 250 µs, to wake the team and then the caller.
constexpr Seconds longest_inline_team = 10 * millisecond;
constexpr Seconds longest_inline_team_beside_devices = 2 * millisecond;

constexpr Seconds time_to_wake_a_device = 50 * microsecond;

/// What a call pays for its entry in the ledger of cores.
constexpr Seconds cost_of_taking_cores = microsecond;

/// Booking a sample takes a microsecond, so a settled variant is timed once in this much work or as many
/// calls. Timing a kernel also means waiting for it, where the next could have been enqueued.
constexpr Seconds work_per_sample = millisecond;
constexpr Seconds chained_work_per_sample = 20 * millisecond;
constexpr double calls_per_sample = 512;

bool is_short(const Estimate& run, int threads) {
    const Seconds at_most = run.cold ? run.seconds : run.seconds * run.doubt;
    if (!run.known() || threads == 1) {
        return run.known() && at_most < longest_inline;
    }
    return at_most < longest_inline_team_beside_devices ||
           (at_most < longest_inline_team && !monitor().cores.devices_are_in_use());
}

int threads_for(const Call& call, const Candidate& candidate) {
    return candidate.wants_team() && !call.terms.in_parallel_region ? monitor().cores.team_size() : 1;
}

bool suits_inline(const Call& call, const Offer& offer) {
    if (offer.space != host_space || (call.terms.trial && call.terms.trial->as_task)) {
        return false;
    }
    return call.terms.blocking || call.terms.in_parallel_region || is_short(offer.run, offer.threads);
}

bool could_chain(const Call& call, const Candidate& candidate) {
    return !call.terms.blocking && candidate.glue().is_async != 0;
}

/// A caller that reads each result, or that waits after each call, waits for this one as if it blocked.
bool is_awaited(const Call& call) {
    return call.terms.blocking || call.terms.follows_lone_calls ||
           std::ranges::any_of(call.claims, [](const Claim& claim) {
               return claim.writes && claim.piece != nullptr && claim.piece->residency.share_read_back() == 1;
           });
}

Seconds cost_of_dispatch(const Engine& engine, const Call& call, const Offer& offer) {
    // A short call that happens to queue is not charged for the task: those after it need none.
    if (offer.suits_inline) {
        return offer.needs_a_core ? cost_of_taking_cores : 0;
    }
    const Link& link = engine.links[offer.space];
    if (is_awaited(call)) {
        return link.task_time(Handover::blocking);
    }
    // In a chain, a kernel runs while the next is dispatched.
    const Seconds hidden =
        could_chain(call, call.component->candidates[offer.candidate]) ? offer.run.seconds : 0;
    return std::max(0.0, link.task_time(Handover::queued) - hidden);
}

Seconds cost_of_waking(const Engine& engine, const Call& call, const Offer& offer, bool may_run_inline) {
    if (offer.space != host_space) {
        const auto is_there = [&](const Claim& claim) {
            return claim.piece != nullptr && claim.piece->residency.last_space() == offer.space;
        };
        return monitor().cores.devices_are_busy() || std::ranges::any_of(call.claims, is_there)
                   ? 0
                   : time_to_wake_a_device;
    }
    if (offer.threads == 1) {
        return 0;
    }
    if ((may_run_inline && offer.suits_inline) || !engine.machine->has_workers()) {
        return time_to_gather(offer.threads);
    }
    return engine.machine->policy->host.has_team_ready() ? 0 : time_to_gather_elsewhere(offer.threads);
}

void gather_cargo(Engine& engine, const Call& call) {
    engine.cargo.clear();
    for (const Claim& claim : call.claims) {
        Cargo& item = engine.cargo.emplace_back();
        item.bytes = claim.footprint.bytes();
        item.read = claim.reads;
        item.written = claim.writes;
        if (claim.storage == nullptr) {
            continue;
        }
        Piece& piece = *claim.piece;
        item.residency = &piece.residency;
        item.pinned = piece.is_pinned();
        // Calls of other components may want the data elsewhere, so only an unbroken run counts.
        const std::uint32_t waiting = claim.storage->unplaced;
        item.queued = claim.storage->streak.length >= waiting ? std::max(waiting, 1U) : 1;
        const SpaceId last = piece.residency.last_space();
        if (last != host_space && piece.is_idle() && piece.handle != nullptr &&
            starpu_data_is_on_node(piece.handle, engine.machine->spaces[last]->facts().node) == 0) {
            piece.residency.evicted_from(last);
        }
    }
}

/// Kernels that were left running on an operand hold the call up wherever it goes.
Seconds time_until_operands_are_free(const Engine& engine, const Call& call) {
    Seconds wait = 0;
    for (const Claim& claim : call.claims) {
        if (claim.storage != nullptr && claim.piece->running.block(claim.writes)) {
            wait = std::max(wait, engine.machine->policy->wait(claim.piece->residency.last_space()));
        }
    }
    return wait;
}

/// Behind a queue, what counts is how much of the cores an offer takes from the calls after it.
void charge_for_cores(std::span<Offer> host_offers, std::size_t queued) {
    const auto core_seconds = [](const Offer& offer) { return offer.run.seconds * offer.threads; };
    Seconds least = Monitor::for_ever;
    for (const Offer& offer : host_offers) {
        least = offer.run.known() ? std::min(least, core_seconds(offer)) : least;
    }
    for (Offer& offer : host_offers) {
        if (offer.run.known()) {
            offer.wait +=
                (core_seconds(offer) - least) * static_cast<double>(queued) / monitor().cores.available();
        }
    }
}

/// A team beside a busy device competes with that device's worker. So it is not used merely to jump the
/// queue.
void keep_teams_from_jumping_queues(std::span<Offer> offers) {
    Seconds device_wait = Monitor::for_ever;
    for (const Offer& offer : offers) {
        device_wait =
            offer.space != host_space && !offer.run.vague() ? std::min(device_wait, offer.wait) : device_wait;
    }
    for (Offer& offer : offers) {
        if (offer.threads > 1 && device_wait < Monitor::for_ever) {
            offer.wait = std::max(offer.wait, std::min(device_wait, longest_inline_team));
        }
    }
}

Offer offer_for(Engine& engine, const Call& call, std::size_t index, bool may_run_inline,
                Seconds operands_free) {
    const Policy* policy = engine.machine->policy.get();
    Offer offer = offer_on_free_operands(engine, call, index, may_run_inline);
    offer.setup_pays = offer.space == call.terms.setup_pays_in;
    const bool takes_no_core = may_run_inline && offer.suits_inline && !offer.needs_a_core;
    offer.wait = std::max(operands_free, policy != nullptr && !takes_no_core ? policy->wait(offer.space) : 0);
    if (call.component->candidates[index].glue().prepare != nullptr) {
        add_cost_of_preparing(call, offer);
    }
    return offer;
}

/// The offer that was fastest for the last such call, if nothing has come in its way.
std::optional<Offer> habitual_offer(Engine& engine, const Call& call, bool may_run_inline,
                                    Seconds operands_free) {
    const std::optional<Shortcuts::Way> habit =
        call.terms.habit_key != 0 ? call.component->registration.shortcuts.find(call.terms.habit_key)
                                  : std::nullopt;
    if (!habit || habit->index >= call.component->candidates.size() || !is_eligible(call, habit->index)) {
        return std::nullopt;
    }
    const SpaceId space = call.component->candidates[habit->index].space;
    const auto is_unsettled = [&](const Cargo& item) {
        return item.residency != nullptr ? !item.residency->is_in(space) || item.residency->regret.lost > 0
                                         : space != host_space;
    };
    if (std::ranges::any_of(engine.cargo, is_unsettled)) {
        return std::nullopt;
    }
    const Offer offer = offer_for(engine, call, habit->index, may_run_inline, operands_free);
    return offer.wait == operands_free && offer.setup + offer.waking == 0 ? std::optional(offer)
                                                                          : std::nullopt;
}

void gather_offers(Engine& engine, Call& call, bool may_run_inline) {
    const Policy* policy = engine.machine->policy.get();
    const Seconds operands_free = time_until_operands_are_free(engine, call);
    engine.offers.clear();
    const std::optional<Offer> habitual = habitual_offer(engine, call, may_run_inline, operands_free);
    call.course.is_habitual = habitual.has_value();
    if (habitual) {
        return engine.offers.push_back(*habitual);
    }

    const Handover handover = call.terms.blocking ? Handover::blocking : Handover::queued;
    const bool all_on_host =
        std::ranges::none_of(engine.cargo, [](const Cargo& item) { return item.must_move(host_space); });
    std::size_t host_offers = 0;
    Seconds surely_within = Monitor::for_ever;
    for (std::size_t index = 0; index < call.component->candidates.size(); ++index) {
        const SpaceId space = call.component->candidates[index].space;
        // No device can beat a host variant that is done before a task would have started.
        if ((space != host_space && surely_within < engine.links[space].task_time(handover)) ||
            !is_eligible(call, index)) {
            continue;
        }
        const Offer& offer =
            engine.offers.emplace_back(offer_for(engine, call, index, may_run_inline, operands_free));
        host_offers += space == host_space ? 1 : 0;
        if (space == host_space && all_on_host && !offer.run.vague()) {
            surely_within = std::min(surely_within, offer.total() + offer.setup + offer.waking);
        }
    }
    if (policy != nullptr && policy->host.queued() > 0) {
        charge_for_cores(std::span(engine.offers).first(host_offers), policy->host.queued());
    }
    if (!call.terms.blocking && monitor().cores.devices_are_busy()) {
        keep_teams_from_jumping_queues(engine.offers);
    }
}

bool wants_sample(const Engine& engine, const Call& call, const Offer& offer) {
    if (call.terms.trial) {
        return call.terms.trial->timed;
    }
    if (!engine.settings.learn) {
        return false;
    }
    Candidate& candidate = call.candidate();
    candidate.sample_due += std::max(
        1 / calls_per_sample,
        offer.run.seconds / (could_chain(call, candidate) ? chained_work_per_sample : work_per_sample));
    if (offer.run.settled && candidate.is_warm && candidate.sample_due < 1 &&
        call.terms.stands_for_calls == 0 && !call.course.exploring) {
        return false;
    }
    candidate.sample_due = 0;
    return true;
}

void mark_placed(Call& call, SpaceId space) {
    call.course.placed = true;
    call.space = space;
    for (const Use& use : call.uses) {
        if (use.storage != nullptr) {
            --use.storage->unplaced;
        }
    }
    call.needs_copies = std::ranges::any_of(call.claims, [&](const Claim& claim) {
        if (claim.storage == nullptr) {
            return space != host_space;
        }
        return space == host_space ? !claim.piece->is_home(claim.writes)
                                   : !claim.piece->residency.is_in(space);
    });
}

}  // namespace

Offer offer_on_free_operands(Engine& engine, const Call& call, std::size_t candidate, bool may_run_inline) {
    Component& component = *call.component;
    Offer offer;
    offer.candidate = candidate;
    offer.space = component.candidates[candidate].space;
    offer.threads = threads_for(call, component.candidates[candidate]);
    offer.run = component.predictor.predict({candidate, Activity::run, offer.threads}, call.context);
    offer.suits_inline = suits_inline(call, offer);
    offer.needs_a_core = offer.threads > 1 || !is_short(offer.run, 1);
    offer.overhead = cost_of_dispatch(engine, call, offer);
    offer.waking = cost_of_waking(engine, call, offer, may_run_inline);
    return offer;
}

std::optional<Choice> consider(Engine& engine, Call& call, bool may_run_inline) {
    gather_cargo(engine, call);
    gather_offers(engine, call, may_run_inline);
    if (engine.offers.empty()) {
        return std::nullopt;
    }
    return choose(engine.offers, engine.cargo, engine.links,
                  engine.settings.learn ? &call.component->exploration : nullptr);
}

bool prefers_inline(const Engine& engine, const Choice& choice) {
    return !engine.machine->has_workers() || engine.offers[choice.offer].suits_inline;
}

void commit(Engine& engine, Call& call, const Choice& choice) {
    const Offer& offer = engine.offers[choice.offer];
    call.course.candidate = offer.candidate;
    call.course.exploring = choice.exploring;
    call.course.timed = wants_sample(engine, call, offer);
    call.course.overhead = offer.overhead;
    call.course.has_link_alone = offer.wait == 0;
    // A habit is given up whenever its call is timed, so that the next is chosen anew.
    const auto is_faster = [&](const Offer& other) {
        return other.run.known() && other.steady() < offer.steady();
    };
    call.course.is_routine = !(call.course.is_habitual && call.course.timed) && !choice.exploring &&
                             !offer.run.vague() && std::ranges::none_of(engine.offers, is_faster);
    call.course.needs_engine =
        offer.space != host_space || offer.needs_a_core || call.candidate().glue().prepare != nullptr;
    call.component->exploration.worked(offer.run.seconds * call.terms.stands_for_calls);
    call.course.takes_a_core = offer.needs_a_core;
    call.wants_team = call.candidate().wants_team() && !call.terms.in_parallel_region;
    call.threads = offer.threads;
    call.predicted = offer.run.seconds + offer.setup;
    if (choice.exploring) {
        call.course.exploration_price = choice.price;
        call.course.favourite_due_at = now() + choice.best_total;
        call.course.exploration_base = offer.overhead + offer.setup - choice.best_total;
        call.component->exploration.begin(offer.candidate, choice.price);
    }
    mark_placed(call, offer.space);
    for (Claim& claim : call.claims) {
        const bool is_missing = claim.storage == nullptr || !claim.piece->residency.is_in(offer.space);
        claim.is_uploaded = offer.space != host_space && claim.reads && is_missing;
        claim.is_downloaded = claim.reads && is_missing && claim.storage != nullptr &&
                              !claim.piece->residency.is_in(host_space);
    }
    settle(choice, engine.offers, engine.cargo, engine.links);
}

void commit_cancelled(Call& call, std::shared_ptr<Failure> failure) {
    call.course.failure = std::move(failure);
    if (call.course.placed) {
        return;
    }
    // StarPU fetches the operands all the same, and only the host is sure to have room for them.
    mark_placed(call, host_space);
    for (const Claim& claim : call.claims) {
        if (claim.storage != nullptr && call.task != nullptr) {
            claim.piece->residency.used_by_call(host_space, claim.writes);
        }
    }
}

std::optional<Seconds> time_if_short(const Call& call) {
    const auto is_away = [](const Claim& claim) { return claim.piece->residency.last_used_on_device(); };
    if (std::ranges::any_of(call.claims, is_away)) {
        return std::nullopt;
    }
    std::optional<Seconds> fastest;
    bool fastest_is_short = false;
    Component& component = *call.component;
    for (std::size_t index = 0; index < component.candidates.size(); ++index) {
        if (component.candidates[index].space == host_space && is_eligible(call, index)) {
            const int threads = threads_for(call, component.candidates[index]);
            const Estimate& run = component.predictor.predict({index, Activity::run, threads}, call.context);
            if (run.known() && (!fastest || run.seconds < *fastest)) {
                fastest = run.seconds;
                fastest_is_short = is_short(run, threads);
            }
        }
    }
    return fastest_is_short ? fastest : std::nullopt;
}

std::shared_ptr<Failure> cause_to_cancel(const Call& call) {
    for (const Use& use : call.uses) {
        if (use.storage != nullptr && !use.storage->spoils.empty()) {
            if (auto failure = use.storage->failure_in(use.footprint, call.thread, call.sequence)) {
                return failure;
            }
        }
    }
    return nullptr;
}

}  // namespace tutti::runtime
