#include "split/freight.hpp"

namespace tutti::runtime {
namespace {

constexpr double pinning_bytes_per_second = 1.2e9;
/// One is on its way in, one is being worked on, and one on its way out.
constexpr double chunks_in_flight = 3;

bool is_entries(const tutti_split& split, std::size_t parameter) {
    return std::ranges::any_of(std::span(split.shares, split.share_count), [&](const tutti_share& share) {
        return share.axis == TUTTI_CSR_ROWS && (share.operand == parameter || share.csr_columns == parameter);
    });
}

bool can_be_pinned(const Use& use, const Space& space) {
    return use.storage != nullptr && use.storage->block && space.facts().kind == SpaceKind::cuda;
}

/// The pieces of an earlier cut may linger, with the habits of their time.
const Piece* latest_piece(const Use& use) {
    const Piece* latest = nullptr;
    use.storage->pieces.for_each(use.footprint, [&](const Piece& piece) {
        latest = latest == nullptr || piece.residency.used_at > latest->residency.used_at ? &piece : latest;
    });
    return latest;
}

}  // namespace

Freight::Freight(Engine& engine, const Call& call, const std::vector<std::uint64_t>* versions)
    : engine_(engine), call_(call) {
    for (const Use& use : call.uses) {
        Operand operand = {&use, is_shared_out(*call.split, use.parameter),
                           is_entries(*call.split, use.parameter)};
        if (use.storage == nullptr) {
            operand.ups = use.reads ? 1 : 0;
            operand.downs = use.writes ? 1 : 0;
        } else if (versions != nullptr) {
            operand.has_changed = !versions->empty() && (*versions)[use.parameter] != use.storage->version();
            if (const Piece* piece = latest_piece(use)) {
                operand.ups = use.reads && piece->residency.horizon(2) == 1 ? 1 : 0;
                operand.downs = use.writes ? piece->residency.share_read_back() : 0;
            }
        }
        operands_.push_back(operand);
    }
}

/// What travels on each call soon is.
bool Freight::is_pinned(const Operand& operand, SpaceId space) const {
    return can_be_pinned(*operand.use, *engine_.machine->spaces[space]) &&
           (!operand.stays() || operand.use->storage->block->is_pinned());
}

Seconds Freight::time_to_copy(const Operand& operand, SpaceId space, Direction direction) const {
    return engine_.links[space].copy_time(direction, is_pinned(operand, space),
                                          Link::typical_size(operand.bytes()));
}

Seconds Freight::time_to_move(const Operand& operand, SpaceId space) const {
    return (operand.ups > 0 ? operand.ups * time_to_copy(operand, space, Direction::upload) : 0) +
           (operand.downs > 0 ? operand.downs * time_to_copy(operand, space, Direction::download) : 0);
}

Seconds Freight::for_whole_call(SpaceId space) const {
    Luggage luggage;
    Seconds seconds = 0;
    for (const Operand& operand : operands_) {
        if (operand.use->storage == nullptr) {
            luggage.add(operand.bytes(), operand.use->reads, operand.use->writes);
        } else {
            seconds += time_to_move(operand, space);
        }
    }
    luggage = {Link::typical_size(luggage.bytes_up), Link::typical_size(luggage.bytes_down), luggage.arrays};
    return seconds + (luggage.arrays > 0 ? engine_.links[space].round_trip_time(luggage).seconds : 0);
}

Freight::Operand Freight::in_parts(Operand operand, bool is_ordered, bool is_too_large) const {
    const Use& use = *operand.use;
    // An operand that goes whole and keeps changing is most likely made from the parts' results.
    const bool are_results_gathered = std::ranges::any_of(
        operands_, [](const Operand& one) { return !one.is_shared && one.has_changed && !one.use->writes; });
    const bool is_copied = operand.is_shared
                               ? is_too_large || (is_ordered && (operand.has_changed || use.writes))
                               : operand.has_changed || use.writes;
    operand.ups = is_copied && use.reads ? 1 : operand.ups;
    operand.downs = (is_copied || are_results_gathered) && use.writes ? 1 : operand.downs;
    return operand;
}

Freight::Copies Freight::for_parts(SpaceId space, bool is_ordered, bool has_help) const {
    Copies copies;
    const bool is_too_large = largest_chunk_on(space) < 1;
    for (const Operand& operand : operands_) {
        const Operand moved = in_parts(operand, is_ordered, is_too_large);
        const double loss =
            has_help || is_pinned(moved, space) ? 1 : engine_.links[space].gain_of_relay(moved.bytes());
        (operand.is_entries  ? copies.entries
         : operand.is_shared ? copies.items
                             : copies.whole) += loss * time_to_move(moved, space);
    }
    return copies;
}

Seconds Freight::for_seams(SpaceId space) const {
    Seconds seconds = 0;
    for (const Operand& operand : operands_) {
        if (operand.is_shared) {
            seconds += (operand.use->reads ? time_to_copy(operand, space, Direction::download) : 0) +
                       (operand.use->writes ? time_to_copy(operand, space, Direction::upload) : 0);
        }
    }
    return seconds;
}

Seconds Freight::time_to_lay_out(SpaceId space) const {
    Seconds seconds = 0;
    for (const Operand& operand : operands_) {
        if (operand.is_shared && operand.stays()) {
            seconds += time_to_copy(operand, space, Direction::upload) +
                       time_to_copy(operand, space, Direction::download);
        } else if (operand.is_shared && can_be_pinned(*operand.use, *engine_.machine->spaces[space]) &&
                   !operand.use->storage->block->is_pinned()) {
            seconds += static_cast<double>(operand.use->storage->bytes) / pinning_bytes_per_second;
        }
    }
    return seconds;
}

double Freight::bytes_to_order() const {
    double bytes = 0;
    for (const Operand& operand : operands_) {
        const Operand ordered = in_parts(operand, true, false);
        bytes += operand.is_shared ? (ordered.ups + ordered.downs) * static_cast<double>(operand.bytes()) : 0;
    }
    return bytes;
}

double Freight::largest_chunk_on(SpaceId space) const {
    const Space::Facts& device = engine_.machine->spaces[space]->facts();
    auto room = static_cast<double>(device.capacity_bytes);
    double shared = 0;
    double share = 1;
    for (const Operand& operand : operands_) {
        const auto bytes = static_cast<double>(buffer_bytes_for(operand.bytes()));
        const double fitting = static_cast<double>(device.largest_buffer_bytes) / bytes;
        share = fitting >= 1 ? share : operand.is_shared ? std::min(share, fitting / 2) : 0;
        room -= operand.is_shared ? 0 : bytes;
        shared += operand.is_shared ? bytes : 0;
    }
    return shared <= room ? share : std::clamp(room / chunks_in_flight / shared, 0.0, share);
}

std::vector<bool> Freight::travellers(bool is_ordered) const {
    bool is_too_large = false;
    for (SpaceId space = 1; space < engine_.links.size(); ++space) {
        is_too_large = is_too_large || largest_chunk_on(space) < 1;
    }
    std::vector<bool> travel(call_.arguments.size());
    for (const Operand& operand : operands_) {
        const Operand moved =
            is_ordered || is_too_large ? in_parts(operand, is_ordered, is_too_large) : operand;
        travel[operand.use->parameter] =
            operand.use->storage == nullptr || (operand.is_shared && std::max(moved.ups, moved.downs) == 1);
    }
    return travel;
}

bool Freight::has_plain_shares() const {
    return std::ranges::any_of(
        operands_, [](const Operand& one) { return one.is_shared && one.use->storage == nullptr; });
}

bool Freight::has_uncut_resident_share() const {
    return std::ranges::any_of(operands_, [](const Operand& one) {
        return one.is_shared && one.stays() && one.use->storage->layout_of(one.use->footprint) == nullptr;
    });
}

const Use* Freight::largest_resident_share() const {
    const Use* largest = nullptr;
    for (const Operand& operand : operands_) {
        if (operand.is_shared && operand.stays() &&
            (largest == nullptr || operand.bytes() > largest->footprint.bytes())) {
            largest = operand.use;
        }
    }
    return largest;
}

}  // namespace tutti::runtime
