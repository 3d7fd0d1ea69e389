#include "data/storage.hpp"

#include <utility>

namespace tutti::runtime {

Piece& PieceIndex::add(const Footprint& footprint, HostBlock* block) {
    return pieces_.emplace(key_of(footprint), Piece(footprint, block))->second;
}

void PieceIndex::erase(Piece& piece) {
    piece.note_change();
    const auto [first, last] = pieces_.equal_range(key_of(piece.footprint));
    pieces_.erase(std::find_if(first, last, [&](const auto& entry) { return &entry.second == &piece; }));
}

Piece* PieceIndex::next_unused() {
    for (int look = 0; look < 4; ++look) {
        auto at = pieces_.upper_bound(clock_hand_);
        at = at == pieces_.end() ? pieces_.begin() : at;
        clock_hand_ = at->first;
        if (!std::exchange(at->second.recently_used, false) && at->second.is_idle()) {
            return &at->second;
        }
    }
    return nullptr;
}

const Layout* Storage::layout_of(const Footprint& footprint) const {
    const auto found = std::ranges::find(cuttings, footprint, &Cutting::footprint);
    return found != cuttings.end() ? &found->layout : nullptr;
}

void Storage::forget_cuttings(const Footprint& footprint) {
    std::erase_if(cuttings, [&](const Cutting& one) { return footprint.overlaps(one.footprint); });
}

bool Storage::is_exposed(const Footprint& footprint, bool writing) const {
    return std::ranges::any_of(holds, [&](const Hold& hold) {
        return (writing || hold.writing) && hold.footprint.overlaps(footprint);
    });
}

void Storage::spoil(const Footprint& footprint, const std::shared_ptr<Failure>& failure) {
    const auto covers = [&](const Spoil& known) {
        return known.failure == failure && known.footprint.contains(footprint);
    };
    if (std::ranges::none_of(spoils, covers)) {
        spoils.push_back({footprint, failure});
    }
}

void Storage::forget_settled_failures() {
    // Calls made before the program was told are still to be cancelled.
    if (unfinished == 0) {
        std::erase_if(spoils, [](const Spoil& known) { return known.failure->is_settled(); });
    }
}

std::shared_ptr<Failure> Storage::failure_in(const Footprint& footprint, ThreadId thread, Sequence sequence) {
    if (spoils.empty()) {
        return nullptr;
    }
    forget_settled_failures();
    const auto found = std::ranges::find_if(spoils, [&](const Spoil& known) {
        return known.footprint.overlaps(footprint) && known.failure->is_news(thread, sequence);
    });
    return found != spoils.end() ? found->failure : nullptr;
}

}  // namespace tutti::runtime
