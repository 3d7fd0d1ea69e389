// What a split call's operands cost to move, call after call. Needs the monitor's lock.
#pragma once

#include "call/engine.hpp"

namespace tutti::runtime {

class Freight {
public:
    struct Copies {
        Seconds whole = 0;    ///< of the operands that go whole to each part
        Seconds items = 0;    ///< of the others, if one device had all the items
        Seconds entries = 0;  ///< likewise, of a sparse matrix
    };

    /// `versions` are the containers' at the last call like it. Without them, containers are taken to stay
    /// wherever they are wanted.
    Freight(Engine& engine, const Call& call, const std::vector<std::uint64_t>* versions);

    Seconds for_whole_call(SpaceId space) const;
    /// `has_help` if spare cores share the copies of pageable memory.
    Copies for_parts(SpaceId space, bool is_ordered, bool has_help) const;

    /// Of taking every operand that has something for each item off the device, and the results back.
    Seconds for_seams(SpaceId space) const;

    /// Of bringing home the containers that would stay cut and sending them out again, and of pinning the
    /// others.
    Seconds time_to_lay_out(SpaceId space) const;
    /// The bytes that are gathered or scattered on each call.
    double bytes_to_order() const;

    /// The share of the items that fits at once, with room for the chunks before and after it. Zero if the
    /// operands that go whole do not fit.
    double largest_chunk_on(SpaceId space) const;

    /// By parameter: it comes from the host, or goes there, on each call.
    std::vector<bool> travellers(bool is_ordered) const;
    bool has_plain_shares() const;
    /// The largest container that would stay cut, or null.
    const Use* largest_resident_share() const;
    bool has_uncut_resident_share() const;

private:
    struct Operand {
        const Use* use = nullptr;
        bool is_shared = false;
        bool is_entries = false;
        bool has_changed = false;  ///< since the last call
        double ups = 0;            ///< for each call, like the next
        double downs = 0;

        std::size_t bytes() const { return use->footprint.bytes(); }
        bool stays() const { return ups + downs == 0; }
    };

    Operand in_parts(Operand operand, bool is_ordered, bool is_too_large) const;
    bool is_pinned(const Operand& operand, SpaceId space) const;
    Seconds time_to_copy(const Operand& operand, SpaceId space, Direction direction) const;
    Seconds time_to_move(const Operand& operand, SpaceId space) const;

    Engine& engine_;
    const Call& call_;
    std::vector<Operand> operands_;
};

}  // namespace tutti::runtime
