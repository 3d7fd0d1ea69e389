// What is noted of calls and copies while a run is watched.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "target/space.hpp"

namespace tutti::runtime {

/// A row of the timeline.
struct Lane {
    enum Kind : unsigned char { kernels, uploads, downloads, worker, caller };

    Kind kind = caller;
    unsigned number =
        0;  ///< a device's memory node, a worker's, or a thread's in the order of their first calls
    unsigned row = 0;  ///< for copies that overlap

    auto operator<=>(const Lane&) const = default;
    bool is_a_devices() const { return kind < worker; }
};

struct Span {
    Seconds start = 0;
    Seconds end = 0;

    Seconds length() const { return end - start; }
};

/// As much of a call as those that depend on it need. It outlives the record, and so links to no other.
struct Footing {
    enum State : unsigned char { not_run, queued, booked };

    State state = not_run;
    Lane lane;
    Seconds start = 0;
};

/// Why a call runs as it does.
enum class Ground : unsigned char {
    fastest,
    surest,  ///< another is predicted to be faster, but too doubtfully
    exploring,
    guess,
    safest,
    only_one,
    forced,
    reproducible,
    crowd,
    part,
    split,
    training
};

struct CopyTally {
    std::uint64_t count = 0;
    std::uint64_t bytes = 0;
    Seconds seconds = 0;

    void add(const CopyTally& more) {
        count += more.count;
        bytes += more.bytes;
        seconds += more.seconds;
    }
};

/// The texts and the device are the engine's, which outlasts its observer.
struct CallRecord {
    std::uint64_t id = 0;
    const char* interface = nullptr;
    std::span<const std::string> context_names;
    std::vector<double> context;
    Seconds made_at = 0;
    bool is_part = false;
    bool is_nested = false;
    std::shared_ptr<Footing> footing;
    std::vector<std::shared_ptr<const Footing>> follows;

    // Once it is placed.
    Ground ground = Ground::fastest;
    const char* variant = nullptr;
    const Space::Facts* device = nullptr;  ///< null on the host
    Seconds predicted = 0;                 ///< of its run; zero if nothing is known
    bool is_cold = false;                  ///< no run of its variant had ended
    std::optional<std::size_t> decision;   ///< its number among the explanations
    bool is_first_of_decision = false;

    // Once it has run.
    int threads = 1;
    std::optional<Span> prepare;
    std::optional<Span> run;
    std::optional<std::string> fault;

    // The observer's own.
    std::optional<std::string> lost_to;  ///< the fault of a device, which has kept the call from finishing
    CopyTally copies;
    std::vector<std::uintptr_t> awaited_copies;
    int loose_ends = 1;  ///< the call itself, and its run and copies while their times are not known
};

/// The operand for whose sake a copy is made.
struct CopyPurpose {
    std::shared_ptr<CallRecord> call;
    const char* operand = nullptr;
    bool is_container = false;
};

enum class CopyKind : unsigned char { upload, download, peer };

struct CopyRecord {
    CopyKind kind = CopyKind::upload;
    const Space::Facts* device = nullptr;  ///< between two, the one that it goes to
    std::uint64_t bytes = 0;
    CopyPurpose purpose =
        {};  ///< no call, unless it brings in an operand or takes a plain array's result back
};

}  // namespace tutti::runtime
