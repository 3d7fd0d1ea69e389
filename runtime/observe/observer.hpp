// Gathers what happened to calls and copies, for the trace and the explanations. It exists only while one of
// those is wanted.
//
// A device tells the times of its work later, so records wait here until it has. Members may be called with
// or without the monitor's lock, or under StarPU's: the observer has its own, and takes neither.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <variant>

#include "observe/explanations.hpp"
#include "support/settings.hpp"

namespace tutti::runtime {

class Trace;

class Observer {
public:
    /// Throws a tutti::Error.
    explicit Observer(const Settings& settings);
    ~Observer();
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;

    /// The running engine's, or null. StarPU's callbacks carry no pointer of ours.
    static inline Observer* current = nullptr;

    bool traces() const { return trace_ != nullptr; }
    /// Null unless they are wanted.
    Explanations* explanations() { return explanations_ ? &*explanations_ : nullptr; }

    /// Such a copy of the host memory that begins there is for this operand, until its call is let go.
    void expect_copy(std::uintptr_t address, CopyKind kind, CopyPurpose purpose);
    /// Without a purpose, it has the one that was expected for `address`.
    void add(CopyRecord copy, std::uintptr_t address, Moment start, Moment end);
    void add(std::shared_ptr<CallRecord> call, Lane lane, Moment start, Moment end);
    /// Nothing more will be added for it.
    void let_go(CallRecord& call);

    /// Waits for the devices, ends the trace, and sums up. What is added later is dropped. If a device is
    /// lost, there are calls that will never be let go.
    void end(const std::vector<CallRecord*>& unfinished = {}, const std::optional<std::string>& fault = {});

private:
    struct Entry {
        std::variant<std::shared_ptr<CallRecord>, CopyRecord> record;
        Lane lane;
        Moment start;
        Moment end;
    };

    void take(Entry entry, bool must_queue);
    void book_what_has_ended(std::size_t most_to_leave);
    void book(Entry& entry);
    Span fit(Lane& lane, Span span);
    void tie_up(CallRecord& call);

    std::mutex mutex_;
    std::unique_ptr<Trace> trace_;
    std::optional<Explanations> explanations_;
    std::map<std::pair<std::uintptr_t, CopyKind>, CopyPurpose> expected_;
    std::deque<Entry> queue_;
    std::map<Lane, Seconds> busy_until_;  ///< of the devices' lanes
    bool has_ended_ = false;
};

}  // namespace tutti::runtime
