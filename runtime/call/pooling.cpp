#include "call/pooling.hpp"

#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/offers.hpp"
#include "call/placement.hpp"
#include "observe/record.hpp"
#include "strategy/ready_pool.hpp"

namespace tutti::runtime {
namespace {

constexpr int smallest_crowd = 4;
/// Cores stand idle while a team waits for the last of them.
constexpr double gain_for_a_team = 1.5;
constexpr Seconds longest_waking = 5 * millisecond;
/// Its threads spin on, and push others onto the core of the device's worker.
constexpr Seconds harm_of_a_team_to_a_device = 5 * millisecond;
/// Timing a kernel empties its device's queue, and keeps the cores waiting for their copies.
constexpr Seconds time_between_samples = 50 * millisecond;

// For variants of which nothing is known.
constexpr Seconds presumed_run = millisecond;
constexpr double presumed_cores_per_device = 32;
constexpr Seconds longest_try = 0.25;

std::vector<Place> places_of(const Machine& machine) {
    std::vector<Place> places;
    for (const std::unique_ptr<Space>& space : machine.spaces) {
        const auto first_alike = std::ranges::find_if(
            machine.spaces, [&](const auto& other) { return other->facts().name == space->facts().name; });
        places.push_back({.kind = static_cast<unsigned>(first_alike - machine.spaces.begin())});
    }
    return places;
}

std::optional<SpaceId> device_at_work_on_operands(const Call& call) {
    const auto busy = std::ranges::find_if(
        call.claims, [](const Claim& claim) { return claim.piece->running.block(claim.writes); });
    return busy != call.claims.end() ? std::optional(busy->piece->running_in) : std::nullopt;
}

/// Fills in the engine's cargo, and its offers for one space or for all.
void price(Engine& engine, Call& call, std::optional<SpaceId> only) {
    gather_cargo(engine, call);
    engine.offers.clear();
    for (std::size_t index = 0; index < call.component->candidates.size(); ++index) {
        const Candidate& candidate = call.component->candidates[index];
        if (only.value_or(candidate.space) == candidate.space && is_eligible(call, index)) {
            engine.offers.push_back(offer_behind_queue(engine, call, index));
        }
    }
}

/// How long it keeps its workers, together. One without a model is presumed to be no better than those with.
Seconds work_of(const Offer& offer, std::span<const Offer> offers) {
    const auto by_its_model = [](const Offer& one) { return one.run.expected() * one.threads; };
    if (by_its_model(offer) > 0) {
        return by_its_model(offer) + offer.overhead;
    }
    Seconds least = endless;
    for (const Offer& other : offers) {
        const bool has_less_hardware = offer.space == host_space && other.space != host_space;
        const Seconds presumed = by_its_model(other) * (has_less_hardware ? presumed_cores_per_device : 1);
        least = presumed > 0 ? std::min(least, presumed) : least;
    }
    return (least < endless ? least : presumed_run) + offer.overhead;
}

/// The best for a crowd: a sequential variant before a team, and a known one before another. But a team of a
/// far better algorithm takes less from the cores.
const Offer* thriftiest(std::span<const Offer> offers, SpaceId space) {
    const Offer* best = &*std::ranges::min_element(offers, {}, [&](const Offer& offer) {
        return std::tuple(offer.space != space, offer.threads > 1, !offer.run.known(),
                          work_of(offer, offers));
    });
    for (const Offer& offer : offers) {
        // A slow start on a busy machine must not rule teams out for good.
        const Seconds waking = std::min(offer.waking, longest_waking);
        if (offer.space == space && offer.threads > 1 && !offer.run.vague() &&
            (offer.run.at_worst() + waking) * offer.threads * gain_for_a_team <
                best->run.at_best() * best->threads) {
            best = &offer;
        }
    }
    return best->space == space ? best : nullptr;
}

/// A team pays if there are cores to spare, and all that contend for them, taking turns with it, would be
/// done sooner.
const Offer* best_on_cores(std::span<const Offer> offers, const Situation& situation) {
    Cores& cores = monitor().cores;
    const double contenders = static_cast<double>(1 + situation.ready) + situation.places[host_space].held;
    const double crowding = contenders / cores.available();
    const double calls_to_share_waking = 1 + static_cast<double>(situation.unready) / contenders;
    const auto time_for_all = [&](const Offer& offer) {
        return offer.waking / calls_to_share_waking +
               work_of(offer, offers) * std::max(crowding, 1.0 / offer.threads);
    };
    const Offer* best = thriftiest(offers, host_space);
    Seconds to_beat = time_for_all(*best) - (cores.devices_are_busy() ? harm_of_a_team_to_a_device : 0);
    for (const Offer& offer : offers) {
        const bool could_start = crowding < 1 && offer.wait == 0 && offer.threads <= cores.free();
        if (offer.threads > 1 && could_start && time_for_all(offer) < to_beat) {
            best = &offer;
            to_beat = time_for_all(offer);
        }
    }
    return best;
}

/// A copy that is only read serves the calls that follow too, wherever the others run.
Seconds time_of_copies(Engine& engine, SpaceId space) {
    Seconds seconds = 0;
    for (const Cargo& item : engine.cargo) {
        if (item.read && item.must_move(space)) {
            seconds += time_to_copy(item, item.residency->source(), space, engine.links) /
                       (item.written ? 1 : item.residency->horizon(item.queued));
        }
    }
    return seconds;
}

std::optional<SpaceId> space_of_predecessor(std::span<const Cargo> cargo) {
    const Residency* latest = nullptr;
    for (const Cargo& item : cargo) {
        if (item.read && item.residency != nullptr &&
            (latest == nullptr || item.residency->used_at > latest->used_at)) {
            latest = item.residency;
        }
    }
    return latest != nullptr ? std::optional(latest->last_space()) : std::nullopt;
}

/// One that is too little known to be ranked, and whose run the calls still to come would hide.
const Offer* offer_to_try(const Engine& engine, const Call& call) {
    const Seconds least = std::ranges::min(call.passages, {}, &Passage::run).run;
    const Seconds limit = std::max(longest_try, least * static_cast<double>(engine.calls.size()) / 4);
    for (const Offer& offer : engine.offers) {
        Candidate& candidate = call.component->candidates[offer.candidate];
        const Seconds run = offer.run.cold ? offer.run.at_best() : work_of(offer, engine.offers);
        if (offer.run.vague() && offer.threads == 1 && run < limit && candidate.calls_until_tried-- == 0) {
            candidate.calls_between_tries *= 3;
            candidate.calls_until_tried = candidate.calls_between_tries;
            return &offer;
        }
    }
    return nullptr;
}

}  // namespace

Pooling::Pooling(Engine& engine)
    : engine_(engine), takes_lone_calls_(engine.settings.strategy != strategy_names.front()) {
    if (engine.machine->has_workers() && !engine.settings.reproducible) {
        pool_ =
            std::make_unique<ReadyPool>(make_strategy(engine.settings.strategy), places_of(*engine.machine));
    }
}

Pooling::~Pooling() = default;

bool Pooling::is_crowded(Level level) const {
    const int crowd = std::max(smallest_crowd, monitor().cores.supply().host / 2);
    return breadth_.calls_on(level) >= static_cast<std::uint64_t>(crowd);
}

void Pooling::count(Call& call) {
    Level& level = call.course.level;
    if (level != 0) {
        return;
    }
    for (const Claim& claim : call.claims) {
        level =
            claim.piece != nullptr ? std::max(level, claim.piece->levels.awaited_by(claim.writes)) : level;
    }
    // The parts of a split call have shared out the machine already.
    level = call.terms.part ? level + 1 : breadth_.add(level);
    for (const Claim& claim : call.claims) {
        if (claim.piece != nullptr) {
            claim.piece->levels.note(level, claim.writes);
        }
    }
    if (call.terms.blocking) {
        Breadth::note_wait_for(level);
    }
    if (Component& component = *call.component; component.latest_level != level) {
        component.was_in_a_crowd = is_crowded(std::exchange(component.latest_level, level));
    }
}

bool Pooling::wants(const Call& call) const {
    const Call::Terms& terms = call.terms;
    if (!pool_ || terms.blocking || terms.trial || terms.part || terms.in_parallel_region) {
        return false;
    }
    // Even a call with no choice must not pass those that wait.
    if (!pool_->is_empty()) {
        return ways_to_run(call, 1) == 1;
    }
    const bool expects_a_crowd = call.component->was_in_a_crowd || is_crowded(call.course.level);
    return (takes_lone_calls_ || expects_a_crowd) && ways_to_run(call, 2) == 2;
}

void Pooling::look_at_machine() {
    Situation& situation = pool_->situation;
    std::size_t accounted_for = situation.ready;
    for (SpaceId space = 0; space < situation.places.size(); ++space) {
        engine_.machine->policy->describe_load(space, situation.places[space]);
        accounted_for += static_cast<std::size_t>(situation.places[space].held);
    }
    situation.unready = engine_.calls.size() - std::min(accounted_for, engine_.calls.size());
}

void Pooling::place_as(Call& call, const Offer offer) {
    const Seconds work = work_of(offer, engine_.offers);
    engine_.offers.assign(1, offer);
    call.was_pooled = true;
    commit(engine_, call, choose(engine_.offers, engine_.cargo, engine_.links, nullptr));
    // What suits a crowd says nothing of what a lone call should do.
    call.course.is_routine = false;
    // Without its copies, which overlap the calls before it.
    call.predicted = offer.setup + (offer.run.seconds > 0 ? offer.run.seconds : work / offer.threads);
    if (engine_.settings.learn && offer.space != host_space && could_chain(call, call.candidate()) &&
        !offer.run.vague()) {
        ration_samples(call);
    }
}

// By the clock, since a kernel that has slowed down takes far longer than is predicted.
void Pooling::ration_samples(Call& call) {
    const Seconds time = now();
    const bool is_due = call.course.timed;
    call.course.timed = time - sampled_at_ >= (is_due ? 1 : 2) * time_between_samples;
    sampled_at_ = call.course.timed ? time : sampled_at_;
    if (is_due && !call.course.timed) {
        call.candidate().sample_due = 1;
    }
}

void Pooling::admit(Call& call) {
    price(engine_, call, std::nullopt);
    call.order = call.sequence;
    call.follows = space_of_predecessor(engine_.cargo);
    call.passages.assign(engine_.links.size(), {});
    for (SpaceId space = 0; space < call.passages.size(); ++space) {
        if (const Offer* offer = thriftiest(engine_.offers, space)) {
            call.passages[space].run = work_of(*offer, engine_.offers);
            call.passages[space].copies = time_of_copies(engine_, space) + offer->setup;
        }
    }
    if (const Offer* unknown = engine_.settings.learn ? offer_to_try(engine_, call) : nullptr) {
        if (call.course.record) {
            call.course.record->ground = Ground::exploring;
        }
        return place_as(call, *unknown);
    }
    call.tied_to = device_at_work_on_operands(call);
    if (call.tied_to) {
        tied_.push_back(&call);
    }
    look_at_machine();
    pool_->add(call);
}

void Pooling::note_kernels_ended() {
    std::erase_if(tied_, [&](Call* call) {
        if (!device_at_work_on_operands(*call)) {
            pool_->untie(*call);
        }
        return !call->tied_to;
    });
}

Call* Pooling::next() {
    if (!pool_ || pool_->is_empty() || monitor().broken()) {
        return nullptr;
    }
    look_at_machine();
    const std::optional<Handing> handing = pool_->next();
    if (!handing) {
        return nullptr;
    }
    Call& call = static_cast<Call&>(*handing->task);
    if (call.tied_to) {
        std::erase(tied_, &call);
    }
    price(engine_, call, handing->space);
    place_as(call, handing->space == host_space ? *best_on_cores(engine_.offers, pool_->situation)
                                                : *thriftiest(engine_.offers, handing->space));
    return &call;
}

}  // namespace tutti::runtime
