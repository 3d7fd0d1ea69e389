// Where to cut a call so that its devices finish together, after Glinda (Shen, Varbanescu, Zou, Lu and Sips).
#pragma once

#include <algorithm>

#include "select/profile.hpp"
#include "select/residency.hpp"

namespace tutti::runtime {

/// One device with its best variant. Times are for all of the call's items, in the caller's order.
struct Side {
    SpaceId space = host_space;
    std::size_t candidate = 0;
    int threads = 1;
    Seconds run = 0;
    Seconds fixed = 0;         ///< however small its part: dispatch, and the operands that go whole
    Seconds item_copies = 0;   ///< that grow with its items
    Seconds entry_copies = 0;  ///< that grow with its cost, as a sparse matrix does
    double unevenness = 0;     ///< from 0 to 1, or beyond: how much of the wide cost it feels
    double largest_chunk = 1;  ///< the share of the items that fits its memory at once
    bool may_overlap = false;  ///< chunks of its part would hide copies behind kernels
    Seconds seam = 0;          ///< for each of its chunks, if there is a halo
    double pace = 1;           ///< by which its parts have taken longer than all that says
};

/// What one side makes of one part.
struct Shift {
    Seconds run = 0;
    Seconds seconds = 0;  ///< in all, before its pace
    int chunks = 1;
};

/// `whole` is the load of the call in the caller's order.
Shift shift_of(const Side& side, const Load& part, const Load& whole);

/// The sides take the items in their own order, each up to its end. One may get none.
struct Division {
    std::vector<Item> ends;
    Seconds seconds = 0;
};

Seconds time_for(std::span<const Side> sides, std::span<const Item> ends, const Profile& profile,
                 const Load& whole);

/// Leaves out a side that would gain next to nothing.
Division balance(std::span<const Side> sides, const Profile& profile, const Load& whole);

}  // namespace tutti::runtime
