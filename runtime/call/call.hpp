#pragma once

#include <algorithm>
#include <array>
#include <list>
#include <optional>
#include <vector>

#include "call/component.hpp"
#include "call/invocation.hpp"
#include "data/storage.hpp"
#include "schedule/job.hpp"
#include "strategy/situation.hpp"
#include "target/caller_modes.hpp"

namespace tutti::runtime {

struct CallRecord;

/// An operand that has elements.
struct Use {
    std::size_t parameter = 0;
    Footprint footprint;
    Storage* storage = nullptr;  ///< null for the caller's own memory
    bool reads = false;
    bool writes = false;
    std::size_t claim = 0;
};

/// What a call takes hold of, for one or more of its operands.
struct Claim {
    Footprint footprint;
    Storage* storage = nullptr;
    Piece* piece = nullptr;  ///< for the caller's own memory, null until the call goes to a device
    bool reads = false;
    bool writes = false;
    bool is_uploaded = false;
    bool is_downloaded = false;
    bool is_on_tray = false;  ///< if its caller launches the call
    // Where its packed rows lie while the call runs on a device.
    std::uintptr_t buffer = 0;
    std::size_t offset = 0;
};

enum class Verdict : unsigned char { allowed, against_constraints, not_the_only_variant };

/// What the trainer, and nobody else, asks of a call.
struct Trial {
    std::size_t candidate = 0;
    bool as_task = false;
    bool blocking = true;
    bool timed = true;
    bool teaches = true;      ///< its time goes to the models
    bool is_empty = false;    ///< the variant does nothing
    bool is_split = false;    ///< into three parts, all by this candidate
    int repeats = 1;          ///< of a variant that is too short for the clock
    Seconds* took = nullptr;  ///< where to put its time, if it blocks
};

/// Why a call has come to the engine, beyond being run.
struct Errand {
    std::optional<Trial> trial = {};
    std::uint64_t shortcut_key = 0;  ///< not zero if calls like it could take a shortcut
    int stands_for_calls = 0;        ///< about this many have taken one since the last came here
    std::shared_ptr<const PartTerms> part = {};
};

/// How a call that is held for a lookahead would run otherwise.
struct Holding {
    SpaceId space = host_space;
    bool has_team = false;
    Regret regret;
};

/// Calls are reused, so that a short one allocates nothing.
struct Call : Job, ReadyTask {
    struct alignas(64) Line {
        std::array<std::byte, 64> bytes;
    };

    Component* component = nullptr;
    Sequence sequence = 0;
    ThreadId thread = 0;
    std::vector<tutti_argument> arguments;
    Context context;
    const tutti_split* split = nullptr;
    std::vector<Verdict> verdicts;  ///< by variant; empty allows all
    std::vector<Line> values;       ///< copies of the value arguments, once the caller may have returned
    std::vector<Use> uses;
    std::vector<Claim> claims;
    std::vector<Claim> exposed;  ///< on containers under a live view, which it uses as its own memory
    std::list<Piece> own_pieces;

    struct Terms : Errand {
        bool blocking = false;
        bool host_only = false;  ///< a written operand overlaps another
        bool in_parallel_region = false;
        int own_thread_count = 0;
        CallerModes modes;
        std::uint64_t only_variants_key = 0;
        bool has_own_values = false;
        bool has_result = false;
        bool follows_lone_calls =
            false;                    ///< like its interface's last few tasks, it has no other for company
        std::uint64_t habit_key = 0;  ///< as a shortcut's, for a call that needs the engine all the same
        std::optional<SpaceId> setup_pays_in;  ///< the calls behind this one repay setting up there
    } terms;

    struct Course {
        bool placed = false;
        bool timed = false;
        bool is_awaited_launch = false;  ///< as it was priced
        bool is_launched_here = false;
        bool takes_census = false;
        bool takes_a_core = false;  ///< even when it runs inline
        bool exploring = false;
        bool is_habitual = false;     ///< only the variant that won the last time was considered
        bool is_routine = false;      ///< calls like it need not be chosen for
        bool needs_engine = true;     ///< it may take long, or need more than a function call
        bool has_link_alone = false;  ///< no other call was using its device
        bool finished = false;
        int own_threads = 0;  ///< its variant's, as known when it was placed
        std::size_t candidate = 0;
        Level level = 0;  ///< zero until it has its pieces
        Holding holding;
        Seconds submitted_at = 0;             ///< of a blocking task
        Seconds overhead = 0;                 ///< as predicted
        std::optional<Seconds> variant_took;  ///< with its `prepare`, if it was timed warm
        Seconds exploration_price = 0;        ///< charged when it was chosen
        Seconds exploration_base = 0;         ///< what it adds to the run apart from the variant's own time
        Seconds favourite_due_at = 0;         ///< when it would have ended without exploring
        Ticket ticket = 0;
        std::shared_ptr<Failure> failure;    ///< its own, or the one that cancels it
        std::shared_ptr<CallRecord> record;  ///< while the run is observed
    } course;

    std::list<Call>::iterator position;

    const tutti_interface& interface() const { return component->interface(); }
    Verdict verdict_on(std::size_t variant) const {
        return verdicts.empty() ? Verdict::allowed : verdicts[variant];
    }
    /// Its variant may start more threads than it is given.
    int team_width() const { return std::max(threads, course.own_threads); }
    Candidate& candidate() const { return component->candidates[course.candidate]; }
};

/// While its caller runs it, a call keeps others from its pieces by being counted there.
inline void count_caller(const Call& call, int count) {
    for (const Claim& claim : call.claims) {
        if (claim.piece != nullptr) {
            claim.piece->callers.add(claim.writes, count);
        }
    }
}

}  // namespace tutti::runtime
