#include "target/prepared.hpp"

#include <algorithm>

namespace tutti::runtime {
namespace {

/// Bounds a variant's states that differ only in a value argument.
constexpr std::size_t most_alike = 32;

/// Stands in the index for a state that is made from no operand.
constexpr PieceId no_piece = 0;

PieceId first_piece_of(const PreparedKey& key) {
    return key.pieces.empty() ? no_piece : key.pieces.front();
}

}  // namespace

Prepared::~Prepared() {
    key.space->await(last_use);
    keep(nullptr, nullptr);
    for (const Buffer& buffer : memory_) {
        key.space->release(buffer.address);
    }
}

void Prepared::keep(void* state, void (*release)(void*)) {
    if (release_ != nullptr && state_ != nullptr && state_ != state) {
        release_(state_);
    }
    state_ = state;
    release_ = release;
}

void* Prepared::keep_memory(std::size_t bytes) {
    memory_.reserve(memory_.size() + 1);
    return reinterpret_cast<void*>(memory_.emplace_back(allocate_for_variant(*key.space, bytes)).address);
}

void* Prepared::state() const {
    return state_ != nullptr || memory_.empty() ? state_ : reinterpret_cast<void*>(memory_.front().address);
}

std::vector<Shelf::Serial> Shelf::made_from(PieceId piece) const {
    std::vector<Serial> serials;
    for (auto at = by_piece_.lower_bound({piece, 0}); at != by_piece_.end() && at->first == piece; ++at) {
        serials.push_back(at->second);
    }
    return serials;
}

bool Shelf::has(const PreparedKey& key) const {
    return std::ranges::any_of(made_from(first_piece_of(key)),
                               [&](Serial serial) { return items_.at(serial)->key == key; });
}

Shelf::Item Shelf::take(const PreparedKey& key, const std::vector<const void*>& addresses) {
    std::vector<Serial> alike;
    for (const Serial serial : made_from(first_piece_of(key))) {
        Prepared& item = *items_.at(serial);
        if (item.is_in_use || item.key.variant != key.variant || item.key.space != key.space) {
            continue;
        }
        if (item.key != key) {
            alike.push_back(serial);
        } else if (item.addresses != addresses) {
            discard(serial);
        } else {
            item.is_in_use = true;
            return items_.at(serial);
        }
    }
    if (alike.size() >= most_alike) {
        discard(alike.front());
    }
    return nullptr;
}

void Shelf::put(Item prepared) {
    by_piece_.emplace(first_piece_of(prepared->key), next_serial_);
    for (const PieceId piece : prepared->key.pieces) {
        by_piece_.emplace(piece, next_serial_);
    }
    items_.emplace(next_serial_++, std::move(prepared));
}

void Shelf::discard(Serial serial) {
    const Item& item = discarded_.emplace_back(std::move(items_.extract(serial).mapped()));
    by_piece_.erase({no_piece, serial});
    for (const PieceId piece : item->key.pieces) {
        by_piece_.erase({piece, serial});
    }
}

void Shelf::discard_made_from(PieceId piece) {
    for (const Serial serial : made_from(piece)) {
        discard(serial);
    }
}

void Shelf::discard_in(const Space* space) {
    for (auto at = items_.begin(); at != items_.end();) {
        const auto& [serial, item] = *at++;
        if (!item->is_in_use && (space == nullptr || item->key.space == space)) {
            discard(serial);
        }
    }
}

}  // namespace tutti::runtime
