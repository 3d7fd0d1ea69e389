#include "call/lookahead.hpp"

#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/placement.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t most_operands = 64;

const Piece* piece_under(const Use& use) {
    return use.storage->pieces.find(use.footprint, [](const Piece&) { return true; });
}

Seconds copy_time(Link& link, Direction direction, const Use& use) {
    return link.copy_time(direction, use.storage->block && use.storage->block->is_pinned(),
                          use.footprint.bytes());
}

}  // namespace

void Lookahead::begin(Engine& engine, Call& first, SpaceId space) {
    space_ = space;
    gain_ = 0;
    calls_.clear();
    operands_.clear();
    prepared_.clear();
    has_ended_ = !count(engine, first);
}

/// Says false if the device is not known to run the call.
bool Lookahead::count(Engine& engine, Call& call) {
    Component& component = *call.component;
    Seconds elsewhere = Monitor::for_ever;
    Seconds there = Monitor::for_ever;
    const Candidate* chosen = nullptr;
    for (std::size_t index = 0; index < component.candidates.size(); ++index) {
        const Candidate& candidate = component.candidates[index];
        if (!is_eligible(call, index) || (candidate.space != space_ && candidate.space != host_space)) {
            continue;
        }
        const Offer offer = offer_on_free_operands(engine, call, index);
        Seconds time = offer.steady();
        if (candidate.glue().prepare_input_count > 0 && std::ranges::count(prepared_, &candidate) == 0) {
            time +=
                component.predictor.predict({index, Activity::prepare, offer.threads}, call.context).seconds;
        }
        if (Seconds& best = candidate.space == space_ ? there : elsewhere;
            !offer.run.vague() && time < best) {
            best = time;
            chosen = candidate.space == space_ ? &candidate : chosen;
        }
    }
    if (chosen == nullptr || operands_.size() > most_operands) {
        return false;
    }
    if (std::ranges::count(prepared_, chosen) == 0) {
        prepared_.push_back(chosen);
    }
    gain_ += elsewhere - there;
    calls_.push_back(&call);
    for (const Use& use : call.uses) {
        if (std::ranges::count(operands_, Operand{use.storage, use.footprint}) > 0) {
            continue;
        }
        operands_.push_back({use.storage, use.footprint});
        const Piece* piece = piece_under(use);
        if (piece == nullptr || !piece->residency.is_in(space_)) {
            gain_ += piece != nullptr ? piece->residency.regret(space_) : 0;
            gain_ -= use.reads ? copy_time(engine.links[space_], Direction::upload, use) : 0;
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
    if (!count(engine, call)) {
        has_ended_ = true;
        return false;
    }
    // Most of what a run of calls writes is read only by the next, so one result is taken to come home.
    Seconds way_back = 0;
    for (const Use& use : call.uses) {
        way_back += use.writes ? copy_time(engine.links[space_], Direction::download, use) : 0;
    }
    if (gain_ <= way_back) {
        return false;
    }
    for (Call* counted : calls_) {
        counted->terms.move_pays_to = space_;
    }
    has_ended_ = true;
    return true;
}

}  // namespace tutti::runtime
