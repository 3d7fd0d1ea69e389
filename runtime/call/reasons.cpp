#include "call/reasons.hpp"

#include <fmt/format.h>

#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/offers.hpp"
#include "observe/observer.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime {
namespace {

/// Sizes within a doubling are alike.
std::uint64_t likeness_of(const Call& call) {
    const tutti_interface& interface = call.interface();
    std::uint64_t key = call.needs_copies ? 1 : 0;
    for (std::size_t index = 0; index < interface.context_count; ++index) {
        const tutti_meaning meaning = interface.context[index].meaning;
        // A hint may be a step's number, or a seed.
        key = meaning == TUTTI_HINT ? key : mix(mix_roughly(key, call.context.values[index], meaning, 0), 0);
    }
    for (const Verdict verdict : call.verdicts) {
        key = mix(key, static_cast<std::uint64_t>(verdict));
    }
    return key;
}

std::uint64_t way_of(const Call& call, std::uint64_t choice, Ground ground) {
    return mix(mix(reinterpret_cast<std::uintptr_t>(call.component), choice),
               static_cast<std::uint64_t>(ground));
}

std::string place_text(const Engine& engine, SpaceId space, int threads) {
    if (space == host_space) {
        return counted(static_cast<std::size_t>(threads), "core");
    }
    const Space::Facts& device = engine.machine->spaces[space]->facts();
    return engine.machine->spaces.size() > 2 ? fmt::format("{} #{}", device.name, device.device)
                                             : device.name;
}

/// The choice passes over offers that cannot win or that a habit makes needless, so those are priced here.
Offer offer_of(Engine& engine, const Call& call, std::size_t candidate) {
    if (const auto made = std::ranges::find(engine.offers, candidate, &Offer::candidate);
        made != engine.offers.end()) {
        return *made;
    }
    Offer offer = offer_behind_queue(engine, call, candidate);
    add_copies(offer, engine.cargo, engine.links);
    return offer;
}

Prospect prospect_of(Engine& engine, const Call& call, std::size_t candidate) {
    const Offer offer = offer_of(engine, call, candidate);
    const Seconds shared_moves = offer.setup > 0 ? offer.shared_setup * offer.moves / offer.setup : 0;
    return {.variant = call.component->candidates[candidate].glue().name,
            .place = place_text(engine, offer.space, offer.threads),
            .is_chosen = candidate == call.course.candidate,
            .queue = offer.wait,
            .dispatch = offer.overhead - offer.copies,
            .transfer = offer.copies + shared_moves,
            .setup = offer.shared_setup - shared_moves,
            .run = offer.run,
            .deferred = offer.setup - offer.shared_setup};
}

std::vector<Prospect> prospects_of(Engine& engine, const Call& call) {
    const CallRecord& record = *call.course.record;
    if (record.ground == Ground::part) {
        return {prospect_of(engine, call, call.course.candidate)};
    }
    const std::vector<Candidate>& candidates = call.component->candidates;
    std::vector<Prospect> prospects;
    for (std::size_t variant = 0; variant < call.interface().variant_count; ++variant) {
        const std::size_t before = prospects.size();
        bool is_elsewhere = false;
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            if (candidates[index].variant->index != variant ||
                (index != call.course.candidate && !is_eligible(call, index))) {
                continue;
            }
            if (record.is_nested && candidates[index].space != call.space) {
                is_elsewhere = true;
            } else {
                prospects.push_back(prospect_of(engine, call, index));
            }
        }
        if (prospects.size() == before) {
            prospects.push_back(
                {.variant = call.interface().variants[variant].name,
                 .ruled_out_by = is_elsewhere ? "a call inside a variant stays in that variant's memory"
                                              : why_ruled_out(engine, call, variant)});
        }
    }
    return prospects;
}

std::string ground_text(const Engine& engine, Ground ground, const Choice& choice) {
    switch (ground) {
        case Ground::surest:
            return "since what promises to be faster is too uncertain";
        case Ground::exploring:
            return !choice.exploring ? "to learn its time"
                                     : fmt::format("to learn its time; the favourite would take {}",
                                                   time_text(choice.best_total));
        case Ground::guess:
            return "by a guess, since too little has been measured";
        case Ground::safest:
            return "as the safest, since too little has been measured";
        case Ground::only_one:
            return "the only one that can run it";
        case Ground::forced:
            return "as it was told to";
        case Ground::reproducible:
            return "by the stored models alone, since TUTTI_REPRODUCIBLE is on";
        case Ground::crowd:
            return fmt::format("where the strategy '{}' has sent it, as one of a crowd",
                               engine.settings.strategy);
        case Ground::part:
            return "as a part of a split call";
        default:
            return "which is predicted to finish first";
    }
}

bool is_forced(const Call& call) {
    return call.component->variants.size() < call.interface().variant_count ||
           std::ranges::count(call.verdicts, Verdict::not_the_only_variant) > 0;
}

/// A line for each side.
std::string shares_text(const Engine& engine, const Call& call, const SplitPlan& plan) {
    std::vector<std::string> shares;
    for (auto first = plan.portions.begin(); first != plan.portions.end();) {
        const auto end = std::find_if(first, plan.portions.end(),
                                      [&](const Portion& one) { return one.lane != first->lane; });
        shares.push_back(fmt::format(
            "{} on {} takes {} of {} items{}", call.component->candidates[first->candidate].glue().name,
            first->space == host_space ? "the cores" : place_text(engine, first->space, 1),
            std::prev(end)->range.end - first->range.first, plan.portions.back().range.end,
            end - first > 1 ? fmt::format(" in {} chunks", end - first) : ""));
        first = end;
    }
    return fmt::format("{}", fmt::join(shares, "\n  "));
}

}  // namespace

Ground ground_of(const Engine& engine, const Call& call, const Choice& choice) {
    const Offer& offer = engine.offers[choice.offer];
    if (call.terms.trial) {
        return Ground::training;
    }
    if (call.terms.part && call.terms.part->candidate) {
        return Ground::part;
    }
    const CallRecord& record = *call.course.record;
    if (record.is_nested ? engine.offers.size() < 2 : ways_to_run(call, 2) < 2) {
        return is_forced(call) ? Ground::forced : Ground::only_one;
    }
    // A crowd has experiments of its own.
    if (choice.exploring || record.ground == Ground::exploring) {
        return Ground::exploring;
    }
    if (call.was_pooled) {
        return Ground::crowd;
    }
    if (engine.settings.reproducible) {
        return Ground::reproducible;
    }
    if (offer.run.vague()) {
        return offer.run.is_guessed() ? Ground::guess : Ground::safest;
    }
    const auto seems_faster = [&](const Offer& other) {
        return other.run.seconds > 0 && other.total() < offer.total();
    };
    return std::ranges::any_of(engine.offers, seems_faster) ? Ground::surest : Ground::fastest;
}

void explain_choice(Engine& engine, const Call& call, const Choice& choice) {
    Explanations* explanations = engine.observer->explanations();
    CallRecord& record = *call.course.record;
    // Training's runs, and the chores of a split call, are not the program's.
    if (explanations == nullptr || call.terms.trial || (call.terms.part && !call.terms.part->is_counted)) {
        return;
    }
    explanations->decide(record, way_of(call, call.course.candidate, record.ground), likeness_of(call), [&] {
        return Reasons{
            fmt::format("goes to {}, {}", record.variant, ground_text(engine, record.ground, choice)),
            prospects_of(engine, call)};
    });
}

void explain_split(Engine& engine, const Call& call, const SplitPlan& plan, CallRecord& record) {
    record.ground = Ground::split;
    record.variant = "several";
    record.predicted = plan.predicted;
    std::uint64_t sides = 0;
    for (const Portion& portion : plan.portions) {
        sides |= std::uint64_t{1} << portion.candidate % 64;
    }
    engine.observer->explanations()->decide(
        record, way_of(call, sides, Ground::split), likeness_of(call), [&] {
            const std::string why =
                plan.predicted == 0 ? "as it was told to"
                : plan.predicted_whole == endless
                    ? "since no device has room for all of it"
                    : fmt::format("which is predicted to take {}, against {} whole",
                                  time_text(plan.predicted), time_text(plan.predicted_whole));
            return Reasons{
                fmt::format("is split{}, {}\n  {}", plan.ordered_by ? " with its items sorted by cost" : "",
                            why, shares_text(engine, call, plan)),
                {}};
        });
}

}  // namespace tutti::runtime
