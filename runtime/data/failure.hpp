#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <string>
#include <vector>

namespace tutti::runtime {

/// Unlike std::thread::id, never reused.
using ThreadId = std::uint64_t;
/// Calls are numbered in the order in which they were made.
using Sequence = std::uint64_t;

inline ThreadId this_thread() {
    static std::atomic<ThreadId> threads = 0;
    static thread_local const ThreadId id = ++threads;
    return id;
}

/// A failed call. It spoils what the call wrote until the program has been told: the thread that made the
/// call speaks for all, and any other for itself alone.
class Failure {
public:
    Failure(std::string text, ThreadId issuer) : message(std::move(text)), issuer_(issuer) {}

    /// Whether `thread` did not know of it yet when it made call number `sequence`.
    bool is_news(ThreadId thread, Sequence sequence = UINT64_MAX) const {
        return std::ranges::none_of(told_, [&](const Telling& told) {
            return (told.thread == thread || told.thread == issuer_) && told.next_call <= sequence;
        });
    }

    void tell(ThreadId thread, Sequence next_call) { told_.push_back({thread, next_call}); }
    bool is_untold() const { return told_.empty(); }
    bool is_settled() const { return !is_news(issuer_); }

    const std::string message;

private:
    struct Telling {
        ThreadId thread;
        Sequence next_call;
    };

    ThreadId issuer_;
    std::vector<Telling> told_;
};

}  // namespace tutti::runtime
