#include "call/reproducibility.hpp"

#include "call/containers.hpp"
#include "call/eligibility.hpp"
#include "call/launches.hpp"
#include "call/placement.hpp"
#include "call/preparation.hpp"
#include "call/teams.hpp"

namespace tutti::runtime {
namespace {

/// Containers are taken to be wherever they are wanted. The caller's own memory always travels.
Seconds cost_of_reaching(Link& link, const Call& call, const Candidate& candidate) {
    Luggage luggage;
    for (const Use& use : call.uses) {
        if (use.storage == nullptr) {
            luggage.add(use.footprint.bytes(), use.reads, use.writes);
        }
    }
    if (luggage.arrays == 0) {
        return link.task_time(call.terms.blocking ? Handover::blocking : Handover::queued);
    }
    // Which containers travel on a tray depends on their past, so only the caller's own memory is counted.
    const auto is_small = [](const Claim& claim) { return claim.storage != nullptr || suits_tray(claim); };
    if (candidate.glue().is_async != 0 && luggage.arrays < call.uses.size() &&
        std::ranges::all_of(call.claims, is_small)) {
        return cost_of_launch(luggage);
    }
    luggage = {Link::typical_size(luggage.bytes_up), Link::typical_size(luggage.bytes_down), luggage.arrays};
    return link.task_time(Handover::blocking) + link.round_trip_time(luggage).seconds;
}

/// The remembered spreads depend on where the offsets happen to be, and on which nearby context came first.
void complete_context_exactly(Lock& lock, Engine& engine, Call& call, bool on_host) {
    for (const std::size_t parameter : call.component->predictor.layout.offsets()) {
        const auto use = std::ranges::find(call.uses, parameter, &Use::parameter);
        const bool can_read = on_host && use != call.uses.end() && use->reads;
        if (can_read && use->storage != nullptr) {
            access_from_host(lock, &engine, *use->storage, use->footprint, Intent::read);
        }
        call.context.values.push_back(can_read ? row_length_spread(call.arguments[parameter]) : 1);
    }
    call.context.key = exact_key_of(call.context.values);
}

}  // namespace

void complete_context(Lock& lock, Engine& engine, Call& call, bool on_host) {
    engine.settings.reproducible ? complete_context_exactly(lock, engine, call, on_host)
                                 : call.component->spreads.complete_context(call, on_host);
}

const Candidate* reproducible_candidate(Engine& engine, const Call& call) {
    Component& component = *call.component;
    std::vector<Offer> offers;
    for (std::size_t index = 0; index < component.candidates.size(); ++index) {
        if (!is_eligible(call, index)) {
            continue;
        }
        const Candidate& candidate = component.candidates[index];
        Offer& offer = offers.emplace_back();
        offer.candidate = index;
        offer.space = candidate.space;
        offer.threads = team_wish(call, candidate).threads;
        offer.run = component.predictor.predict({index, Activity::run, offer.threads}, call.context);
        offer.overhead =
            offer.space != host_space ? cost_of_reaching(engine.links[offer.space], call, candidate) : 0;
        if (candidate.glue().prepare != nullptr && prepares_on_every_call(call, candidate)) {
            add_cost_of_preparing(call, offer);
        }
    }
    std::vector<Cargo> cargo;
    list_sizes_alone(call, cargo);
    return offers.empty()
               ? nullptr
               : &component.candidates[offers[choose(offers, cargo, engine.links, nullptr).offer].candidate];
}

bool are_alike(const Candidate& one, const Candidate& other) {
    return one.variant == other.variant && one.place->facts().name == other.place->facts().name;
}

}  // namespace tutti::runtime
