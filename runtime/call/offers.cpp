#include "call/offers.hpp"

#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/launches.hpp"
#include "call/preparation.hpp"
#include "call/reproducibility.hpp"
#include "call/teams.hpp"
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

bool is_short(const Estimate& run, int threads) {
    constexpr double doubt_of_a_guess = 3;
    const Seconds at_most = !run.known() && run.is_guessed() ? doubt_of_a_guess * run.guess : run.at_most();
    if (threads == 1) {
        return at_most < longest_inline;
    }
    return at_most < longest_inline_team_beside_devices ||
           (at_most < longest_inline_team && !monitor().cores.devices_are_in_use());
}

int threads_for(const Call& call, const Candidate& candidate) {
    Cores& cores = monitor().cores;
    const TeamWish wish = team_wish(call, candidate);
    // A core is kept for an idle device only to spare a team the change of width, not to cost it a task.
    if (const int threads = cores.team_size(wish); threads == wish.threads || may_lead_team(threads)) {
        return threads;
    }
    cores.forget_resting_devices();
    return cores.team_size(wish);
}

bool suits_inline(const Call& call, const Offer& offer) {
    if (offer.space != host_space || (call.terms.trial && call.terms.trial->as_task) ||
        (offer.threads > 1 && !may_lead_team(offer.threads))) {
        return false;
    }
    // The caller's own threads may compute otherwise than a worker's, and timing would decide between them.
    if (offer.threads > 1 && monitor().cores.supply().steady_team > 0) {
        return call.terms.blocking;
    }
    return call.terms.blocking || call.terms.in_parallel_region || is_short(offer.run, offer.threads);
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

/// Kernels that were left running on an operand hold the call up wherever it goes.
Seconds time_until_operands_are_free(const Engine& engine, const Call& call) {
    Seconds wait = 0;
    for (const Claim& claim : call.claims) {
        if (claim.storage != nullptr && claim.piece->running.block(claim.writes)) {
            wait = std::max(wait, engine.machine->policy->wait(claim.piece->running_in));
        }
    }
    return wait;
}

/// Behind a queue, what counts is how much of the cores an offer takes from the calls after it.
void charge_for_cores(std::span<Offer> host_offers, std::size_t queued) {
    const auto core_seconds = [](const Offer& offer) { return offer.run.seconds * offer.threads; };
    Seconds least = endless;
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
    Seconds device_wait = endless;
    for (const Offer& offer : offers) {
        device_wait =
            offer.space != host_space && !offer.run.vague() ? std::min(device_wait, offer.wait) : device_wait;
    }
    for (Offer& offer : offers) {
        if (offer.threads > 1 && device_wait < endless) {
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
    if (offer.space != host_space &&
        suits_awaited_launch(call, call.component->candidates[index], offer.run.seconds)) {
        offer.is_launch = true;
        offer.overhead = cost_of_launch(call);
    }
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
    const Offer offer = offer_for(engine, call, habit->index, may_run_inline, operands_free);
    const auto is_unsettled = [&](const Cargo& item) {
        if (item.is_bound_for_device || (item.is_on_tray && offer.is_launch)) {
            return item.is_bound_for_device;
        }
        return item.residency != nullptr ? !item.residency->is_in(space) || item.residency->regret.lost > 0
                                         : space != host_space;
    };
    if (std::ranges::any_of(engine.cargo, is_unsettled)) {
        return std::nullopt;
    }
    return offer.wait == operands_free && offer.setup + offer.waking == 0 ? std::optional(offer)
                                                                          : std::nullopt;
}

}  // namespace

bool could_chain(const Call& call, const Candidate& candidate) {
    return !call.terms.blocking && candidate.glue().is_async != 0;
}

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

Offer offer_behind_queue(Engine& engine, const Call& call, std::size_t candidate) {
    Offer offer = offer_on_free_operands(engine, call, candidate, false);
    offer.wait = engine.machine->has_workers() ? engine.machine->policy->wait(offer.space) : 0;
    if (call.component->candidates[candidate].glue().prepare != nullptr) {
        add_cost_of_preparing(call, offer);
    }
    return offer;
}

void gather_offers(Engine& engine, Call& call, bool may_run_inline) {
    const Policy* policy = engine.machine->policy.get();
    const Seconds operands_free = time_until_operands_are_free(engine, call);
    engine.offers.clear();
    if (engine.settings.reproducible) {
        const Candidate* chosen = reproducible_candidate(engine, call);
        for (std::size_t index = 0; chosen != nullptr && index < call.component->candidates.size(); ++index) {
            if (are_alike(call.component->candidates[index], *chosen) && is_eligible(call, index)) {
                engine.offers.push_back(offer_for(engine, call, index, may_run_inline, operands_free));
            }
        }
        return;
    }
    const std::optional<Offer> habitual = habitual_offer(engine, call, may_run_inline, operands_free);
    call.course.is_habitual = habitual.has_value();
    if (habitual) {
        return engine.offers.push_back(*habitual);
    }

    const Handover handover = call.terms.blocking ? Handover::blocking : Handover::queued;
    const bool all_on_host = std::ranges::none_of(engine.cargo, [](const Cargo& item) {
        return item.must_move(host_space) || item.is_bound_for_device;
    });
    std::size_t host_offers = 0;
    Seconds surely_within = endless;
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

std::optional<Seconds> time_if_short(const Engine& engine, const Call& call) {
    const auto is_away = [](const Claim& claim) { return claim.piece->residency.last_used_on_device(); };
    // Beside a busy device, a crowd needs its caller to keep ahead.
    if (std::ranges::any_of(call.claims, is_away) ||
        (monitor().cores.devices_are_busy() && engine.pooling.wants(call))) {
        return std::nullopt;
    }
    std::optional<Seconds> fastest;
    bool fastest_is_short = false;
    // A team's call is long enough for devices and cores to run dry while its caller lingers.
    const bool others_need_feeding = monitor().cores.devices_are_busy() ||
                                     engine.machine->policy->host.queued() > 0 || engine.pooling.wants(call);
    Component& component = *call.component;
    for (std::size_t index = 0; index < component.candidates.size(); ++index) {
        if (component.candidates[index].space == host_space && is_eligible(call, index)) {
            const int threads = threads_for(call, component.candidates[index]);
            const Estimate& run = component.predictor.predict({index, Activity::run, threads}, call.context);
            if (run.known() && (!fastest || run.seconds < *fastest)) {
                fastest = run.seconds;
                fastest_is_short =
                    is_short(run, others_need_feeding || !may_lead_team(threads) ? 1 : threads);
            }
        }
    }
    return fastest_is_short ? fastest : std::nullopt;
}

}  // namespace tutti::runtime
