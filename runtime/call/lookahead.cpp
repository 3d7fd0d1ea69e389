#include "call/lookahead.hpp"

#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/offers.hpp"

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
    holding_ = first.course.holding;
    prospects_.assign(engine.links.size(), {});
    prospects_[holding_.regret.space].gain = holding_.regret.lost;
    calls_.clear();
    operands_.clear();
    prepared_.clear();
    count(engine, first);
}

Seconds Lookahead::weigh_offers(Engine& engine, const Call& call) {
    Component& component = *call.component;
    Seconds staying = endless;
    for (std::size_t index = 0; index < component.candidates.size(); ++index) {
        if (!is_eligible(call, index)) {
            continue;
        }
        const Candidate& candidate = component.candidates[index];
        Offer offer = offer_on_free_operands(engine, call, index, true);
        if (offer.run.vague()) {
            continue;
        }
        if (offer.space == holding_.space && (offer.threads == 1 || offer.waking == 0 || holding_.has_team)) {
            staying = std::min(staying, offer.steady());
        }
        if (candidate.glue().prepare_input_count > 0 && std::ranges::count(prepared_, &candidate) == 0) {
            offer.overhead +=
                component.predictor.predict({index, Activity::prepare, offer.threads}, call.context).seconds;
        }
        std::optional<Offer>& fastest = prospects_[offer.space].fastest;
        fastest = !fastest || offer.steady() < fastest->steady() ? offer : fastest;
    }
    return staying;
}

void Lookahead::count(Engine& engine, Call& call) {
    for (Prospect& prospect : prospects_) {
        prospect.fastest.reset();
    }
    const Seconds staying = weigh_offers(engine, call);
    for (Prospect& prospect : prospects_) {
        // Nothing is known of what comes after a call that could not run there, or that could not stay.
        prospect.is_possible = prospect.is_possible && prospect.fastest && staying < endless &&
                               operands_.size() <= most_operands;
        if (!prospect.is_possible || !prospect.fastest) {
            continue;
        }
        prospect.gain += staying - prospect.fastest->steady();
        prospect.waking = std::max(prospect.waking, prospect.fastest->waking);
        const Candidate* candidate = &call.component->candidates[prospect.fastest->candidate];
        if (std::ranges::count(prepared_, candidate) == 0) {
            prepared_.push_back(candidate);
        }
    }
    calls_.push_back(&call);
    for (const Use& use : call.uses) {
        if (std::ranges::count(operands_, Operand{use.storage, use.footprint}) > 0) {
            continue;
        }
        operands_.push_back({use.storage, use.footprint});
        const Cargo item = cargo_of(use);
        const SpaceId source = item.residency != nullptr ? item.residency->source() : host_space;
        for (SpaceId space = 0; item.read && space < prospects_.size(); ++space) {
            if (item.residency == nullptr || item.must_move(space)) {
                prospects_[space].moves += time_to_copy(item, source, space, engine.links);
            }
        }
    }
}

bool Lookahead::add(Engine& engine, Call& call) {
    const bool shares_data = std::ranges::any_of(call.uses, [&](const Use& use) {
        return std::ranges::count(operands_, use.storage, &Operand::storage) > 0;
    });
    if (!shares_data || std::ranges::none_of(prospects_, &Prospect::is_possible)) {
        return false;
    }
    count(engine, call);
    std::optional<SpaceId> best;
    Seconds best_profit = 0;
    for (SpaceId space = 0; space < prospects_.size(); ++space) {
        const Prospect& prospect = prospects_[space];
        Seconds profit = prospect.is_possible ? prospect.gain - prospect.moves - prospect.waking : 0;
        // Most of what a run of calls writes is read only by the next, so one result is taken to come back.
        for (auto use = call.uses.begin(); profit > best_profit && use != call.uses.end(); ++use) {
            profit -= use->writes ? time_to_copy(cargo_of(*use), space, holding_.space, engine.links) : 0;
        }
        if (profit > best_profit) {
            best = space;
            best_profit = profit;
        }
    }
    for (auto counted = calls_.begin(); best && counted != calls_.end(); ++counted) {
        (*counted)->terms.setup_pays_in = best;
    }
    return best.has_value();
}

bool Lookahead::is_hopeless() const {
    return std::ranges::none_of(prospects_,
                                [](const Prospect& one) { return one.is_possible && one.gain > 0; });
}

}  // namespace tutti::runtime
