#include "data/cutting.hpp"

namespace tutti::runtime {
namespace {

/// Beyond this, pieces that have fallen out of use are dropped, so that a sliding window stays flat.
constexpr std::size_t most_pieces = 16384;

Piece* existing_piece(Storage& storage, const Need& need) {
    Piece* exact = storage.pieces.find(need.footprint,
                                       [&](const Piece& piece) { return piece.footprint == need.footprint; });
    if (exact != nullptr && need.together == need.footprint) {
        return exact;
    }
    // A larger piece that lives on a device serves in place, where cutting it would bring it home. Its
    // download would overwrite what a live view has changed, though.
    Piece* around = storage.pieces.find(need.footprint, [&](const Piece& piece) {
        return storage.holds.empty() && piece.residency.last_used_on_device() &&
               piece.footprint.contains(need.together);
    });
    return around != nullptr ? around : exact;
}

}  // namespace

Cut cut(Storage& storage, const Need& need) {
    Piece* piece = existing_piece(storage, need);
    if (need.writes) {
        const Footprint covered = piece != nullptr ? piece->footprint : need.footprint;
        while (Piece* other = storage.pieces.find(covered, [&](const Piece& one) { return &one != piece; })) {
            if (!other->is_plain()) {
                return {Cut::Step::retire, other};
            }
            storage.pieces.erase(*other);
        }
    } else if (piece == nullptr) {
        const auto is_changing = [](const Piece& one) { return one.blocks(false) || !one.host_is_current; };
        if (Piece* other = storage.pieces.find(need.footprint, is_changing)) {
            return {Cut::Step::fetch, other};
        }
    }
    if (piece == nullptr) {
        if (Piece* unused = storage.pieces.size() >= most_pieces ? storage.pieces.next_unused() : nullptr) {
            if (!unused->is_plain()) {
                return {Cut::Step::retire, unused};
            }
            storage.pieces.erase(*unused);
        }
        piece = &storage.pieces.add(need.footprint, storage.block.get());
    }
    piece->recently_used = true;
    return {Cut::Step::use, piece};
}

}  // namespace tutti::runtime
