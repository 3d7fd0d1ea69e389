// Which rank is the home of each byte of a container, and which others hold a copy that is still good.
//
// Every rank keeps the whole directory and changes it in the same collective steps, so all know what must be
// sent without a word to each other.
#pragma once

#include <functional>
#include <map>
#include <vector>

#include "support/footprint.hpp"

namespace tutti::runtime {

class Directory {
public:
    struct State {
        int home = 0;
        std::vector<int> copies = {};  ///< ascending
        bool is_fetched = false;       ///< to this rank, whose host may therefore read it

        bool operator==(const State&) const = default;
        bool is_held_by(int rank) const { return rank == home || std::ranges::binary_search(copies, rank); }
    };

    /// Bytes that have one home.
    struct Parcel {
        Footprint footprint;
        int home = 0;
    };

    /// All of it starts on rank 0. `pitch` is that of the container's rows, and `own_rank` this process's.
    Directory(const Footprint& whole, std::size_t pitch, int own_rank);

    /// Those bytes that pass `test`, in few parcels. All ranks get the same ones.
    std::vector<Parcel> parcels(const Footprint& footprint,
                                const std::function<bool(const State&)>& test) const;

    /// The first that passes `test`, or null.
    const State* find(const Footprint& footprint, const std::function<bool(const State&)>& test) const;

    /// Whether this rank's host may use such bytes. It reads what lives here or was fetched, and writes only
    /// what no other rank holds.
    bool allows(const State& state, bool writing) const {
        return writing ? state.home == own_rank_ && state.copies.empty()
                       : state.home == own_rank_ || state.is_fetched;
    }
    bool allows(const Footprint& footprint, bool writing) const;

    void set_home(const Footprint& footprint, int rank);
    void add_copy(const Footprint& footprint, int rank, bool is_fetch);
    void drop_copies(const Footprint& footprint);

private:
    /// Stops once `visit` says true.
    void walk(const Footprint& footprint,
              const std::function<bool(std::uintptr_t begin, std::uintptr_t end, const State&)>& visit) const;
    void change(const Footprint& footprint, const std::function<void(State&)>& edit);

    /// By the first byte of each run. Neighbours differ.
    std::map<std::uintptr_t, State> runs_;
    std::uintptr_t end_;
    std::size_t pitch_;
    int own_rank_;
};

}  // namespace tutti::runtime
