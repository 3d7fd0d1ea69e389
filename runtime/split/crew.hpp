// What the calls that make up one split call have in common, and what the engine does for them. All of it
// needs the monitor's lock.
#pragma once

#include <memory>
#include <optional>

#include "data/failure.hpp"
#include "select/profile.hpp"
#include "support/seconds.hpp"

namespace tutti::runtime {

struct Call;
struct Engine;
struct Piece;

struct Crew {
    /// One device's share of the work.
    struct Lane {
        int parts_to_run = 0;
        Seconds done_at = 0;
        std::vector<Piece*> homeward = {};  ///< results that wait for the next chunk to be launched
    };

    bool blocks = false;
    std::vector<bool> goes_home;  ///< by parameter: results that the host will want
    std::vector<Lane> lanes;
    std::size_t pending = 0;  ///< calls and copies
    std::vector<std::shared_ptr<Failure>> failures;
};

/// What makes a call a part, a seam between two, or a chore.
struct PartTerms {
    std::optional<std::size_t> candidate = {};  ///< nothing leaves the choice free
    std::shared_ptr<Crew> crew = {};
    std::optional<std::size_t> lane = {};
    std::optional<Item> start = 0;  ///< nothing if the items have been ordered
    Load load = {};
    bool blocks = false;
    bool may_be_timed = true;  ///< timing a chunk would keep the next from being uploaded meanwhile
    bool is_counted = true;
};

void note_part_finished(const Call& call);

/// Once a part has been launched on a device: the results that should now start on their way home. They are
/// kept from change until send_home() has been called for them, without the lock, and they have arrived.
std::vector<Piece*> results_due_home(const Call& call);
void send_home(Engine& engine, const std::vector<Piece*>& results,
               const std::shared_ptr<const PartTerms>& part);

/// Once nothing is pending.
void forget_homeward(Crew& crew);

}  // namespace tutti::runtime
