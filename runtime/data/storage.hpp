// A container's memory, cut into the pieces that calls have asked for.
//
// Pieces may overlap only while all of them are current on the host and nobody writes them. So StarPU,
// which takes each handle for separate memory, can never lose an update.
#pragma once

#include <bit>
#include <list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "data/failure.hpp"
#include "data/piece.hpp"
#include "tutti/storage.hpp"

namespace tutti::runtime {

class PieceIndex {
public:
    bool empty() const { return pieces_.empty(); }
    std::size_t size() const { return pieces_.size(); }
    Piece& any() { return pieces_.begin()->second; }

    Piece& add(const Footprint& footprint, HostBlock* block);
    void erase(Piece& piece);

    /// The first overlapping piece that passes `test`, or null.
    template <class Test>
    Piece* find(const Footprint& footprint, Test test) {
        if (pieces_.size() == 1) {
            return any().footprint.overlaps(footprint) && test(any()) ? &any() : nullptr;
        }
        for (auto at = pieces_.begin(); at != pieces_.end();) {
            const unsigned scale = at->first.first;
            const std::uintptr_t reach = std::uintptr_t{1} << scale;
            const auto last = pieces_.lower_bound({scale, footprint.end()});
            for (at = pieces_.lower_bound({scale, footprint.begin - std::min(reach, footprint.begin)});
                 at != last; ++at) {
                if (at->second.footprint.overlaps(footprint) && test(at->second)) {
                    return &at->second;
                }
            }
            at = pieces_.lower_bound({scale + 1, 0});
        }
        return nullptr;
    }

    template <class Visit>
    void for_each(const Footprint& footprint, Visit visit) {
        find(footprint, [&](Piece& piece) {
            visit(piece);
            return false;
        });
    }

    /// Each call looks at a few more pieces, for an idle one that has not been used since the last look.
    Piece* next_unused();

private:
    /// Sorted by the logarithm of the length, then by address: a search need look back only that far.
    using Key = std::pair<unsigned, std::uintptr_t>;
    static Key key_of(const Footprint& footprint) {
        return {static_cast<unsigned>(std::bit_width(footprint.end() - footprint.begin)), footprint.begin};
    }

    std::multimap<Key, Piece> pieces_;
    Key clock_hand_;
};

/// The latest run of calls that one component has made on one footprint.
struct Streak {
    const void* component = nullptr;
    Footprint footprint;
    std::uint32_t length = 0;
};

/// An array's time in a region, and what the like of it did before.
struct Stay {
    std::string name = {};  ///< empty until its first use
    std::uint32_t uses = 0;
    std::uint32_t uses_on_device = 0;
    std::uint32_t moves = 0;  ///< after its first use
    std::uint32_t expected_uses = 0;
    std::uint64_t earlier_uses = 0;  ///< in this run of the program
    bool was_on_device = false;

    /// The calls that its next move should serve. One that has gone there and back is likely to go on so.
    std::uint32_t uses_to_come() const {
        return moves < 2 && expected_uses > uses ? expected_uses - uses : 0;
    }
};

/// How a call's items lie on the devices.
struct Stretch {
    SpaceId space = host_space;
    std::int64_t end = 0;

    bool operator==(const Stretch&) const = default;
};
using Layout = std::vector<Stretch>;

struct Homes;
class Lineage;

struct Storage : tutti_storage {
    struct Hold {
        Footprint footprint;
        bool writing = false;

        bool operator==(const Hold&) const = default;
    };
    struct Spoil {
        Footprint footprint;
        std::shared_ptr<Failure> failure;
    };

    struct Naming {
        ThreadId thread;
        Footprint footprint;

        bool operator==(const Naming&) const = default;
    };

    /// A live tutti::CudaView.
    struct Handout {
        Footprint footprint;
        bool writing = false;
        int device = 0;
        Piece* piece = nullptr;  ///< that is held on StarPU's `node`, if Tutti drives the device
        unsigned node = 0;
        std::uintptr_t copy = 0;  ///< otherwise
    };

    /// Its pieces in a footprint are the parts of a split call.
    struct Cutting {
        Footprint footprint;
        Layout layout;
    };
    /// What a split call has made from it.
    struct Derived {
        std::uint64_t purpose = 0;
        std::uint64_t stamp = 0;
        detail::StoragePointer storage;
    };

    std::vector<Naming> regions;  ///< where plain pointers stand for this container, and for whom
    HostBlock::Owner block;       ///< null for memory adopted on the host
    PieceIndex pieces;
    std::vector<Hold> holds;  ///< the host's live views
    std::vector<Spoil> spoils;
    std::list<Handout> handouts;
    std::optional<CudaHome> cuda_home;  ///< device memory that it has adopted
    std::shared_ptr<Lineage> lineage;   ///< while a trace is written
    std::shared_ptr<Homes> homes;       ///< null unless `has_homes`

    // These count operands of calls.
    std::uint32_t unfinished = 0;
    std::uint32_t unplaced = 0;
    std::uint32_t in_backlog = 0;
    Streak streak;
    Stay stay;
    std::vector<Cutting> cuttings;
    std::vector<Derived> derived;
    bool is_borrowed = false;  ///< for one call

    bool is_lost = false;  ///< its latest values stayed behind when the process forked

    Footprint whole() const { return Footprint::of_bytes(reinterpret_cast<std::uintptr_t>(data), bytes); }

    /// Differs from any other's, and once this may have been written.
    std::uint64_t version() {
        // The host's next write must come by again.
        granted.store(std::min(granted.load(), detail::HostAccess::read));
        return version_ = version_ != 0 ? version_ : ++versions_given;
    }
    void note_write() { version_ = 0; }

    /// Null unless that very footprint is cut.
    const Layout* layout_of(const Footprint& footprint) const;
    void forget_cuttings(const Footprint& footprint);

    /// Registers the piece with StarPU, unless it is already.
    void give_handle_to(Piece& piece) const {
        if (piece.handle == nullptr) {
            piece.handle =
                register_with_starpu(piece.footprint, piece.footprint == whole() ? cuda_home : std::nullopt);
        }
    }

    bool is_blocked(const Footprint& footprint, bool writing) {
        return pieces.find(footprint, [&](const Piece& piece) { return piece.blocks(writing); }) != nullptr;
    }

    /// Whether a live view would go stale under such a use, or could change the data beneath it.
    bool is_exposed(const Footprint& footprint, bool writing) const;

    void spoil(const Footprint& footprint, const std::shared_ptr<Failure>& failure);
    void forget_settled_failures();
    /// A failure that spoils the footprint, and of which `thread` did not know at call number `sequence`.
    std::shared_ptr<Failure> failure_in(const Footprint& footprint, ThreadId thread,
                                        Sequence sequence = UINT64_MAX);

private:
    static inline std::uint64_t versions_given = 0;
    std::uint64_t version_ = 0;
};

}  // namespace tutti::runtime
