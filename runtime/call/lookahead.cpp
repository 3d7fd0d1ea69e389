#include "call/lookahead.hpp"

#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/placement.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t most_operands = 64;

/// Without a piece, it has no residency, and is on the host.
Cargo cargo_of(const Use& use) {
    Piece* piece = use.storage->pieces.find(use.footprint, [](const Piece&) { return true; });
    return {piece != nullptr ? &piece->residency : nullptr, use.footprint.bytes(), use.reads, use.writes,
            use.storage->block && use.storage->block->is_pinned()};
}

}  // namespace

void Lookahead::begin(Engine& engine, Call& first) {
    move_ = first.course.held_for;
    gain_ = move_.regret;
    waking_ = 0;
    calls_.clear();
    operands_.clear();
    prepared_.clear();
    has_ended_ = !count(engine, first);
}

/// Says false if the call is not known to run there.
bool Lookahead::count(Engine& engine, Call& call) {
    Component& component = *call.component;
    Seconds staying = Monitor::for_ever;
    std::optional<Offer> moving;
    for (std::size_t index = 0; index < component.candidates.size(); ++index) {
        const Candidate& candidate = component.candidates[index];
        if ((candidate.space != move_.from && candidate.space != move_.to) || !is_eligible(call, index)) {
            continue;
        }
        Offer offer = offer_on_free_operands(engine, call, index);
        if (candidate.glue().prepare_input_count > 0 && std::ranges::count(prepared_, &candidate) == 0) {
            offer.overhead +=
                component.predictor.predict({index, Activity::prepare, offer.threads}, call.context).seconds;
        }
        if (offer.run.vague()) {
            continue;
        }
        if (offer.space == move_.from) {
            staying = std::min(staying, offer.steady());
        } else if (!moving || offer.steady() < moving->steady()) {
            moving = offer;
        }
    }
    if (!moving || operands_.size() > most_operands) {
        return false;
    }
    if (const Candidate* chosen = &component.candidates[moving->candidate];
        std::ranges::count(prepared_, chosen) == 0) {
        prepared_.push_back(chosen);
    }
    gain_ += staying - moving->steady();
    waking_ = std::max(waking_, time_to_change_sides(*moving));
    calls_.push_back(&call);
    for (const Use& use : call.uses) {
        if (std::ranges::count(operands_, Operand{use.storage, use.footprint}) > 0) {
            continue;
        }
        operands_.push_back({use.storage, use.footprint});
        const Cargo item = cargo_of(use);
        const SpaceId source = item.residency != nullptr ? item.residency->source() : host_space;
        if (item.read && (item.residency == nullptr || item.must_move(move_.to))) {
            gain_ -= time_to_copy(item, source, move_.to, engine.links);
        }
    }
    return true;
}

bool Lookahead::add(Engine& engine, Call& call) {
    const bool shares_data = std::ranges::any_of(call.uses, [&](const Use& use) {
        return std::ranges::count(operands_, use.storage, &Operand::storage) > 0;
    });
    if (has_ended_ || !shares_data) {
        return false;
    }
    has_ended_ = !count(engine, call);
    if (has_ended_ || gain_ <= waking_) {
        return false;
    }
    // Most of what a run of calls writes is read only by the next, so one result is taken to come back.
    Seconds way_back = 0;
    for (const Use& use : call.uses) {
        way_back += use.writes ? time_to_copy(cargo_of(use), move_.to, move_.from, engine.links) : 0;
    }
    if (gain_ <= waking_ + way_back) {
        return false;
    }
    for (Call* counted : calls_) {
        counted->terms.move_pays_to = move_.to;
    }
    has_ended_ = true;
    return true;
}

}  // namespace tutti::runtime
