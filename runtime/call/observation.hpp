// Tells the observer, if there is one, of a call's way.
#pragma once

#include "call/call.hpp"
#include "observe/observer.hpp"

namespace tutti::runtime {

struct Engine;

// These need an observer, and the monitor's lock.

/// Gives it its record. Calls come in the program's order, from which their dependencies follow.
void begin_observing(Engine& engine, Call& call);
/// The engine's offers are those that were chosen among, and the operands have yet to move.
void observe_placing(Engine& engine, Call& call, const Choice& choice);

/// Times a variant on the thread that runs it. It does nothing for a call without a record.
class ObservedRun {
public:
    explicit ObservedRun(const Call& call) : call_(call), is_on_(call.course.record != nullptr) {}

    void note_prepared(Seconds took) const;
    void start();
    /// For a variant whose work is done, or is all in its device's stream. Any other ends when it is
    /// reported.
    void stop();
    void report(const std::optional<std::string>& fault);

    explicit operator bool() const { return is_on_; }

private:
    Moment moment() const;

    const Call& call_;
    bool is_on_;
    std::optional<Moment> start_;
    std::optional<Moment> end_;
};

/// Explains a split call, and times it if its caller waits. Its parts are calls of their own.
class ObservedSplit {
public:
    ObservedSplit(Engine& engine, const Call& call, const SplitPlan& plan);
    ~ObservedSplit();
    ObservedSplit(const ObservedSplit&) = delete;
    ObservedSplit& operator=(const ObservedSplit&) = delete;

private:
    std::shared_ptr<CallRecord> record_;
    bool blocks_;
    int exceptions_ = std::uncaught_exceptions();
};

/// For the one copy that takes a launched call's small operands up or down.
void observe_tray(const Call& call, CopyKind kind, std::size_t bytes, Moment start);

}  // namespace tutti::runtime
