#include "call/nesting.hpp"

#include <fmt/core.h>

#include <utility>

#include "call/completion.hpp"
#include "call/containers.hpp"
#include "call/engine.hpp"
#include "call/observation.hpp"
#include "call/placement.hpp"
#include "call/reproducibility.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// Containers that a host variant passes on are plain memory to the call, since it blocks.
void bring_containers_home(Lock& lock, Engine& engine, Call& call, const Frame& outer) {
    for (Use& use : call.uses) {
        if (use.storage != nullptr && outer.space_id != host_space) {
            throw Error(fmt::format(
                "{}: a device variant can pass on only its device's pointers, and '{}' is a container",
                call.interface().name, call.interface().parameters[use.parameter].name));
        }
        if (use.storage != nullptr) {
            access_from_host(lock, &engine, *std::exchange(use.storage, nullptr), use.footprint,
                             intent_to(use.writes));
        }
    }
}

void gather_offers(Engine& engine, const Call& call, const Frame& outer) {
    engine.offers.clear();
    for (std::size_t index = 0; index < call.component->candidates.size(); ++index) {
        const Candidate& candidate = call.component->candidates[index];

        if (candidate.space == outer.space_id &&
            call.verdict_on(candidate.variant->index) == Verdict::allowed) {
            const int threads = candidate.wants_team() && !call.terms.in_parallel_region ? outer.threads : 1;
            engine.offers.push_back(
                {index, candidate.space, threads,
                 call.component->predictor.predict({index, Activity::run, threads}, call.context)});
        }
    }
    const auto has_failed = [&](const Offer& offer) {
        return call.component->candidates[offer.candidate].has_failed_training();
    };
    if (!std::ranges::all_of(engine.offers, has_failed)) {
        std::erase_if(engine.offers, has_failed);
    }
    list_sizes_alone(call, engine.cargo);
}

}  // namespace

void run_nested(Lock& lock, Engine& engine, Call& call, const Frame& outer) {
    bring_containers_home(lock, engine, call, outer);
    const bool on_host = outer.space_id == host_space;
    if (on_host) {
        weigh_for_context(lock, engine, call);
    }
    complete_context(lock, engine, call, on_host);
    gather_offers(engine, call, outer);
    if (engine.offers.empty()) {
        const bool is_forced = std::ranges::count(call.verdicts, Verdict::not_the_only_variant) > 0;
        throw Error(fmt::format("{}: it is called inside '{}', but has no variant that may run on {}{}",
                                call.interface().name, outer.variant.name, outer.space.facts().name,
                                is_forced ? " under this thread's tutti::OnlyVariant" : ""));
    }
    // Timing on a device would mean waiting for it in the middle of the outer variant.
    const bool learns = engine.settings.learn && on_host;
    const Choice choice =
        choose(engine.offers, engine.cargo, engine.links, learns ? &call.component->exploration : nullptr);
    const Offer& offer = engine.offers[choice.offer];
    call.space = offer.space;
    call.threads = offer.threads;
    call.predicted = offer.run.seconds;
    call.course.candidate = offer.candidate;
    call.course.timed = learns && (!offer.run.settled || choice.exploring);
    call.course.exploring = choice.exploring;
    if (choice.exploring) {
        call.course.exploration_price = choice.price;
        call.course.exploration_base = -choice.best_total;
        call.component->exploration.begin(offer.candidate, choice.price);
    }
    if (engine.observer) {
        begin_observing(engine, call);
        call.course.record->is_nested = true;
        observe_placing(engine, call, choice);
    }

    Outcome outcome;
    {
        const Unlocked unlocked(lock);
        outcome = execute(call, Ending::outer_variant);
    }
    if (outcome.fault) {
        throw Error(*outcome.fault);
    }
    book_outcome(engine, call, &outcome);
}

}  // namespace tutti::runtime
