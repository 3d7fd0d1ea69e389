#include "call/placement.hpp"

#include <starpu.h>

#include "call/engine.hpp"
#include "call/launches.hpp"
#include "call/observation.hpp"
#include "call/offers.hpp"
#include "call/preparation.hpp"
#include "call/teams.hpp"

namespace tutti::runtime {
namespace {

/// Booking a sample takes a microsecond, so a settled variant is timed once in this much work or as many
/// calls. Timing a kernel also means waiting for it, where the next could have been enqueued.
constexpr Seconds work_per_sample = millisecond;
constexpr Seconds chained_work_per_sample = 20 * millisecond;
constexpr double calls_per_sample = 512;

bool wants_sample(const Engine& engine, const Call& call, const Offer& offer) {
    if (call.terms.trial) {
        return call.terms.trial->timed;
    }
    if (!engine.settings.learn || (call.terms.part && !call.terms.part->may_be_timed)) {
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
            if (Stay& stay = use.storage->stay; !stay.name.empty() && stay.uses < UINT32_MAX) {
                ++stay.uses;
                stay.uses_on_device += space != host_space ? 1 : 0;
            }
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

void list_sizes_alone(const Call& call, std::vector<Cargo>& cargo) {
    cargo.clear();
    for (const Use& use : call.uses) {
        cargo.push_back({.bytes = use.footprint.bytes()});
    }
}

void gather_cargo(Engine& engine, Call& call) {
    engine.cargo.clear();
    for (Claim& claim : call.claims) {
        Cargo& item = engine.cargo.emplace_back();
        item.bytes = claim.footprint.bytes();
        item.read = claim.reads;
        item.written = claim.writes;
        item.is_on_tray = claim.is_on_tray = suits_tray(claim);
        if (claim.storage == nullptr) {
            continue;
        }
        Piece& piece = *claim.piece;
        item.residency = &piece.residency;
        item.pinned = piece.is_pinned();
        // Calls of other components may want the data elsewhere, so only an unbroken run counts.
        const std::uint32_t waiting = claim.storage->unplaced;
        item.queued = claim.storage->streak.length >= waiting ? std::max(waiting, 1U) : 1;
        if (const Stay& stay = claim.storage->stay; stay.uses_to_come() > 0) {
            item.queued = std::max(item.queued, stay.uses_to_come());
            item.earlier_calls = stay.earlier_uses;
            item.is_bound_for_device = stay.uses == 0 && stay.expected_uses > 1 && stay.was_on_device;
        }
        const SpaceId last = piece.residency.last_space();
        if (last != host_space && piece.is_idle() && piece.handle != nullptr &&
            starpu_data_is_on_node(piece.handle, engine.machine->spaces[last]->facts().node) == 0) {
            piece.residency.evicted_from(last);
        }
    }
}

std::optional<Choice> consider(Engine& engine, Call& call, bool may_run_inline) {
    gather_cargo(engine, call);
    gather_offers(engine, call, may_run_inline);
    if (engine.offers.empty()) {
        return std::nullopt;
    }
    return choose(engine.offers, engine.cargo, engine.links,
                  engine.settings.learn && !call.terms.part ? &call.component->exploration : nullptr);
}

bool prefers_inline(const Engine& engine, const Choice& choice) {
    return !engine.machine->has_workers() || engine.offers[choice.offer].suits_inline;
}

void commit(Engine& engine, Call& call, const Choice& choice) {
    const Offer& offer = engine.offers[choice.offer];
    call.course.candidate = offer.candidate;
    call.course.exploring = choice.exploring;
    call.course.timed = wants_sample(engine, call, offer);
    call.course.is_awaited_launch = offer.is_launch;
    call.course.overhead = offer.overhead;
    call.course.has_link_alone = offer.wait == 0;
    // A habit is given up whenever its call is timed, so that the next is chosen anew.
    const auto is_faster = [&](const Offer& other) {
        return other.run.known() && other.steady() - other.passing_overhead < offer.steady();
    };
    // With learning off, a guess is all that there will ever be.
    const bool is_final = !offer.run.vague() || (offer.run.is_guessed() && !engine.settings.learn);
    call.course.is_routine = !(call.course.is_habitual && call.course.timed) && !choice.exploring &&
                             !engine.settings.reproducible && is_final &&
                             std::ranges::none_of(engine.offers, is_faster);
    call.course.needs_engine =
        offer.space != host_space || offer.needs_a_core || call.candidate().glue().prepare != nullptr;
    call.component->exploration.worked(offer.run.seconds * call.terms.stands_for_calls);
    call.course.takes_a_core = offer.needs_a_core;
    call.team = team_wish(call, call.candidate());
    call.course.own_threads = call.candidate().variant->own_threads;
    call.course.takes_census = !call.terms.in_parallel_region && wants_census(call.candidate());
    call.threads = offer.threads;
    call.predicted = offer.run.seconds + offer.setup;
    mark_placed(call, offer.space);
    count_use_of_prepared_operands(call);
    for (Claim& claim : call.claims) {
        const bool is_missing = claim.storage == nullptr || !claim.piece->residency.is_in(offer.space);
        claim.is_uploaded = offer.space != host_space && claim.reads && is_missing;
        claim.is_downloaded = claim.reads && is_missing && claim.storage != nullptr &&
                              !claim.piece->residency.is_in(host_space);
        // Even with nothing to copy, a result that changes sides has to be moved by whoever reads it there.
        if (claim.storage != nullptr && is_missing && !claim.is_on_tray && claim.storage->stay.uses > 1) {
            ++claim.storage->stay.moves;
        }
    }
    if (call.course.record) {
        observe_placing(engine, call, choice);
    }
    if (choice.exploring) {
        call.course.exploration_price = choice.price;
        call.course.favourite_due_at = now() + choice.best_total;
        call.course.exploration_base = offer.overhead + offer.setup - choice.best_total;
        call.component->exploration.begin(offer.candidate, choice.price);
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
