#include "ranks/directory.hpp"

#include <unordered_map>

namespace tutti::runtime {

Directory::Directory(const Footprint& whole, std::size_t pitch, int own_rank)
    : runs_({{whole.begin, State()}}), end_(whole.end()), pitch_(pitch), own_rank_(own_rank) {}

void Directory::walk(const Footprint& footprint,
                     const std::function<bool(std::uintptr_t, std::uintptr_t, const State&)>& visit) const {
    for (std::size_t row = 0; row < footprint.rows && footprint.row_bytes > 0; ++row) {
        std::uintptr_t begin = footprint.begin + row * footprint.pitch;
        const std::uintptr_t end = begin + footprint.row_bytes;
        for (auto next = runs_.upper_bound(begin); begin < end; ++next) {
            const bool is_last = next == runs_.end() || next->first >= end;
            if (visit(begin, is_last ? end : next->first, std::prev(next)->second)) {
                return;
            }
            if (is_last) {
                break;
            }
            begin = next->first;
        }
    }
}

std::vector<Directory::Parcel> Directory::parcels(const Footprint& footprint,
                                                  const std::function<bool(const State&)>& test) const {
    // Ranks differ in what they have fetched, and so in where their runs end. Joining these hides that.
    std::vector<Parcel> lines;
    walk(footprint, [&](std::uintptr_t begin, std::uintptr_t end, const State& state) {
        if (test(state)) {
            if (!lines.empty() && lines.back().home == state.home && lines.back().footprint.end() == begin) {
                begin = lines.back().footprint.begin;
                lines.pop_back();
            }
            lines.push_back({Footprint::of_bytes(begin, end - begin), state.home});
        }
        return false;
    });

    // A line continues the tile that ends just above it.
    std::vector<Parcel> tiles;
    std::unordered_map<std::uintptr_t, std::size_t> by_next_row;
    for (const Parcel& line : lines) {
        const auto above = by_next_row.extract(line.footprint.begin);
        Parcel* tile = above ? &tiles[above.mapped()] : nullptr;
        if (tile != nullptr && tile->home == line.home &&
            tile->footprint.row_bytes == line.footprint.row_bytes && line.footprint.row_bytes < pitch_) {
            ++tile->footprint.rows;
            tile->footprint.pitch = pitch_;
        } else {
            tile = &tiles.emplace_back(line);
        }
        by_next_row.emplace(line.footprint.begin + pitch_, static_cast<std::size_t>(tile - tiles.data()));
    }
    return tiles;
}

const Directory::State* Directory::find(const Footprint& footprint,
                                        const std::function<bool(const State&)>& test) const {
    const State* found = nullptr;
    walk(footprint, [&](std::uintptr_t, std::uintptr_t, const State& state) {
        found = test(state) ? &state : nullptr;
        return found != nullptr;
    });
    return found;
}

bool Directory::allows(const Footprint& footprint, bool writing) const {
    return find(footprint, [&](const State& state) { return !allows(state, writing); }) == nullptr;
}

void Directory::change(const Footprint& footprint, const std::function<void(State&)>& edit) {
    const auto cut_at = [&](std::uintptr_t address) {
        return address < end_
                   ? runs_.try_emplace(address, std::prev(runs_.upper_bound(address))->second).first
                   : runs_.end();
    };
    const auto join_with_previous = [&](auto run) {
        const bool is_same = run != runs_.begin() && std::prev(run)->second == run->second;
        return is_same ? runs_.erase(run) : std::next(run);
    };
    for (std::size_t row = 0; row < footprint.rows && footprint.row_bytes > 0; ++row) {
        const std::uintptr_t begin = footprint.begin + row * footprint.pitch;
        const auto after = cut_at(begin + footprint.row_bytes);
        for (auto run = cut_at(begin); run != after; run = join_with_previous(run)) {
            edit(run->second);
        }
        if (after != runs_.end()) {
            join_with_previous(after);
        }
    }
}

void Directory::set_home(const Footprint& footprint, int rank) {
    change(footprint, [&](State& state) { state = {rank}; });
}

void Directory::add_copy(const Footprint& footprint, int rank, bool is_fetch) {
    change(footprint, [&](State& state) {
        if (!state.is_held_by(rank)) {
            state.copies.insert(std::ranges::upper_bound(state.copies, rank), rank);
        }
        state.is_fetched = state.is_fetched || (is_fetch && rank == own_rank_ && rank != state.home);
    });
}

void Directory::drop_copies(const Footprint& footprint) {
    change(footprint, [](State& state) { state = {state.home}; });
}

}  // namespace tutti::runtime
