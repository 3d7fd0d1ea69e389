// What TUTTI_EXPLAIN prints: each new decision, what came of it, and at the end the sums over its repeats.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <unordered_map>

#include "observe/record.hpp"
#include "perfmodel/estimate.hpp"

namespace tutti::runtime {

/// One way to run a call, with what it was predicted to cost, or with why it could not be.
struct Prospect {
    std::string variant;
    std::string place = {};
    std::string ruled_out_by = {};
    bool is_chosen = false;
    Seconds queue = 0;
    Seconds dispatch = 0;
    Seconds transfer = 0;
    Seconds setup = 0;
    Estimate run = {};
    Seconds deferred = 0;  ///< of moves and set-up: what is left for other calls to repay

    Seconds total() const { return queue + dispatch + transfer + setup + run.seconds; }
};

struct Reasons {
    std::string verdict;  ///< such as "goes to saxpy_cpu, which is predicted to finish first"
    std::vector<Prospect> prospects;
};

/// It has a lock of its own, and takes no other.
class Explanations {
public:
    /// Later ones are only summed up, so that neither the output nor memory grows with the run.
    static constexpr std::size_t most_decisions = 1000;

    /// `prefix` begins each message, as "tutti: " does.
    explicit Explanations(std::string prefix) : prefix_(std::move(prefix)) {}

    /// Calls with one `way` have gone to one variant on the same grounds. With one `likeness` too, they are
    /// repeats. `reasons` is asked only for a new decision.
    void decide(CallRecord& call, std::uint64_t way, std::uint64_t likeness,
                const std::function<Reasons()>& reasons);
    /// Once all is known of a call that was decided on.
    void conclude(const CallRecord& call);
    void add_copy_for_no_call(const CopyTally& copy);
    void sum_up() const;

private:
    struct Sum {
        const char* interface = nullptr;
        std::span<const std::string> context_names;
        std::vector<double> least;
        std::vector<double> most;
        const char* variant = nullptr;
        Ground ground = Ground::fastest;
        std::uint64_t calls = 0;
        std::uint64_t runs = 0;
        std::uint64_t failures = 0;
        std::uint64_t predictions = 0;
        Seconds run = 0;
        Seconds predicted = 0;
        Seconds waited = 0;
        CopyTally copies = {};
    };

    void print(const std::string& message) const;

    std::string prefix_;
    mutable std::mutex mutex_;
    std::unordered_map<std::uint64_t, std::size_t> numbers_;
    std::deque<Sum> sums_;
    CopyTally copies_for_no_call_;
};

}  // namespace tutti::runtime
