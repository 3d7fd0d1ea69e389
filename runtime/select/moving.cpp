#include "select/moving.hpp"

namespace tutti::runtime {
namespace {

/// Containers that have died stay in a stake, so it is kept within this many times one call's moves.
constexpr double most_calls_at_stake = 16;

/// That a result is next wanted where the calls before it ran, if nothing says otherwise.
constexpr double chance_of_return = 0.5;

const Residency* latest_used(std::span<const Cargo> cargo) {
    const Residency* latest = nullptr;
    for (const Cargo& item : cargo) {
        if (item.residency != nullptr && (latest == nullptr || item.residency->used_at > latest->used_at)) {
            latest = item.residency;
        }
    }
    return latest;
}

Seconds time_to_bring(const Cargo& item, SpaceId space, std::span<Link> links) {
    return item.read && item.must_move(space) ? time_to_copy(item, item.residency->source(), space, links)
                                              : 0;
}

/// Had the operand moved when it was staked, it would now have to move again.
bool would_move_again(const Cargo& item, const Regret& regret) {
    return item.residency->staked_in == regret.opened_at && item.residency->is_changed_since_staked;
}

void add_to_stake(Regret& regret, std::span<const Cargo> cargo, std::span<Link> links) {
    Seconds all_moves = 0;
    Seconds stake = regret.stake;
    for (const Cargo& item : cargo) {
        const Seconds move = time_to_bring(item, regret.space, links);
        if (move == 0) {
            continue;
        }
        Residency& operand = *item.residency;
        all_moves += move;
        stake += operand.staked_in != regret.opened_at ? move : 0;
        regret.lost -= would_move_again(item, regret) ? move : 0;
        operand.staked_in = regret.opened_at;
        operand.is_changed_since_staked = false;
    }
    regret.stake = std::max(regret.stake, std::min(stake, most_calls_at_stake * all_moves));
}

/// Where some calls favour a team and others a device, accounts that replaced each other would never be
/// repaid. So an open one stands while it outweighs the other side's lead, of which it pays half.
const Offer* rival_to_book(Regret& regret, const Offer& chosen, std::span<const Offer> offers) {
    const Offer* best = best_rival(offers, chosen);
    if (best == nullptr || best->space == regret.space || best->steady() >= chosen.steady()) {
        return best;
    }
    const Offer* own = best_rival(offers, chosen, regret.space);
    const bool own_gains = own != nullptr && own->steady() < chosen.steady();
    const Seconds lead = (own_gains ? own->steady() : chosen.steady()) - best->steady();
    if (lead >= regret.lost || (!own_gains && regret.space != chosen.space)) {
        return best;
    }
    regret.lost -= lead / 2;
    return own;
}

/// For a call that needed no set-up.
Regret with_loss(Regret regret, const Offer& chosen, std::span<const Offer> offers,
                 std::span<const Cargo> cargo, std::span<Link> links) {
    const Offer* rival = rival_to_book(regret, chosen, offers);
    const Seconds lost = rival != nullptr ? chosen.steady() - rival->steady() : 0;
    if (lost > 0 && (!regret.is_open_for(rival->space) || regret.is_repaid)) {
        regret = {rival->space, Residency::calls_booked};
    }
    if (regret.opened_at == 0 || regret.is_repaid) {
        return regret;
    }
    if (rival != nullptr && rival->space == regret.space) {
        add_to_stake(regret, cargo, links);
        regret.lost = std::max(regret.lost, 0.0) + lost;
    } else if (chosen.space != regret.space) {
        // It would stay here whatever the others did, and its operands would have to come and go.
        for (const Cargo& item : cargo) {
            if (item.residency != nullptr) {
                regret.lost -= time_to_copy(item, regret.space, chosen.space, links);
                item.residency->is_changed_since_staked =
                    item.residency->is_changed_since_staked || item.written;
            }
        }
    }
    return regret.lost > 0 ? regret : Regret();
}

void leave_on_operands(const Regret& regret, SpaceId space, std::span<const Cargo> cargo) {
    for (const Cargo& item : cargo) {
        if (Residency* operand = item.residency) {
            operand->staked_in = regret.is_repaid && space == regret.space ? 0 : operand->staked_in;
            operand->used_by_call(space, item.written);
            operand->regret = regret;
            operand->used_at = Residency::calls_booked;
        }
    }
}

}  // namespace

Seconds time_to_copy(const Cargo& item, SpaceId from, SpaceId to, std::span<Link> links) {
    Seconds seconds = 0;
    if (from != to && from != host_space) {
        seconds += links[from].copy_time(Direction::download, item.pinned, item.bytes);
    }
    if (from != to && to != host_space) {
        seconds += links[to].copy_time(Direction::upload, item.pinned, item.bytes);
    }
    return seconds;
}

Regret latest_regret(std::span<const Cargo> cargo) {
    const Residency* latest = latest_used(cargo);
    return latest != nullptr ? latest->regret : Regret();
}

void add_copies(Offer& offer, std::span<const Cargo> cargo, std::span<Link> links) {
    const SpaceId space = offer.space;
    const Residency* latest = latest_used(cargo);
    const Regret regret = latest != nullptr && latest->regret.is_open_for(space) ? latest->regret : Regret();
    // Where the calls on this data have been running. A call that leaves may have to send its results back.
    const SpaceId side = latest != nullptr ? latest->last_space() : space;
    const Seconds preparing = offer.setup;
    const Seconds dispatch = offer.overhead;
    Seconds lost = regret.lost;
    Seconds share = 0;
    std::size_t largest = 0;
    double horizon_of_largest = 1;
    double earlier_calls = 0;
    Luggage luggage;
    for (const Cargo& item : cargo) {
        if (item.is_on_tray && offer.is_launch) {
            continue;
        }
        if (item.residency == nullptr) {
            luggage.add(item.bytes, item.read, item.written);
            continue;
        }
        const double read_back = item.written ? item.residency->share_read_back() : 0;
        offer.overhead += read_back > 0 ? read_back * time_to_copy(item, space, host_space, links) : 0;
        const double unsure = chance_of_return * (side == host_space ? 1 - read_back : 1);
        const Seconds move = time_to_bring(item, space, links);
        lost -= would_move_again(item, regret) ? move : 0;
        const Seconds once = move + (item.written ? unsure * time_to_copy(item, space, side, links) : 0);
        const bool is_paid_for =
            offer.setup_pays || (regret.is_repaid && item.residency->staked_in == regret.opened_at);
        const double horizon = item.residency->horizon(item.queued);
        // What a device would have made in place must follow the host's call there.
        if (item.is_bound_for_device && space == host_space && !item.read && links.size() > 1) {
            offer.overhead += time_to_copy(item, host_space, host_space + 1, links);
        }
        offer.setup += once;
        share += is_paid_for ? 0 : once / horizon;
        if (item.bytes > largest) {
            largest = item.bytes;
            horizon_of_largest = horizon;
            earlier_calls = static_cast<double>(item.earlier_calls);
        }
    }
    if (luggage.bytes_up + luggage.bytes_down > 0 && space != host_space) {
        const Estimate trip = links[space].round_trip_time(luggage);
        offer.overhead += trip.seconds;
        offer.doubtful_overhead = trip.seconds - trip.at_best();
    }
    offer.copies = offer.overhead - dispatch;
    offer.moves = offer.setup - preparing;
    // The caller's own memory keeps no account, so a charge on it would never be eased.
    const Seconds waking = latest != nullptr ? offer.waking : 0;
    offer.setup += waking;
    // Threads outlast a region, and as many regions may follow as have gone before.
    share += offer.setup_pays ? 0 : waking / (horizon_of_largest + earlier_calls);
    if (offer.setup > 0) {
        const double unpaid = 1 - std::max(lost, 0.0) / std::max(offer.setup, regret.stake + waking);
        offer.shared_setup = (share + preparing / horizon_of_largest) * std::max(0.0, unpaid);
    }
}

const Offer* best_rival(std::span<const Offer> offers, const Offer& chosen, std::optional<SpaceId> only_in) {
    const Offer* rival = nullptr;
    for (const Offer& offer : offers) {
        const bool needs_more =
            offer.setup > 0 && (offer.space != chosen.space || offer.setup > chosen.setup);
        if (needs_more && !offer.run.vague() && offer.space == only_in.value_or(offer.space) &&
            (rival == nullptr || offer.steady() < rival->steady())) {
            rival = &offer;
        }
    }
    return rival;
}

void book_call(const Offer& chosen, std::span<const Offer> offers, std::span<const Cargo> cargo,
               std::span<Link> links) {
    ++Residency::calls_booked;
    Regret regret = latest_regret(cargo);
    if (chosen.setup == 0) {
        regret = with_loss(regret, chosen, offers, cargo, links);
    } else {
        regret =
            regret.is_open_for(chosen.space) ? Regret{chosen.space, regret.opened_at, 0, 0, true} : Regret();
    }
    leave_on_operands(regret, chosen.space, cargo);
}

void book_experiment(const Offer& chosen, std::span<const Cargo> cargo) {
    ++Residency::calls_booked;
    leave_on_operands(latest_regret(cargo), chosen.space, cargo);
}

}  // namespace tutti::runtime
