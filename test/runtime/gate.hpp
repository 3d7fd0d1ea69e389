// Lets a test hold a variant in the middle of its run, and so observe order without measuring time.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stdexcept>

#include "kit.hpp"

class Gate {
public:
    /// Says false if the gate never opened, so that a wrong order fails the test instead of hanging it.
    bool pass() {
        std::unique_lock lock(mutex_);
        ++arrived_;
        changed_.notify_all();
        const bool opened = changed_.wait_for(lock, patience, [&] { return is_open_; });
        ++passed_;
        return opened;
    }

    bool await_arrivals(int count) {
        std::unique_lock lock(mutex_);
        return changed_.wait_for(lock, patience, [&] { return arrived_ >= count; });
    }

    void open() {
        const std::lock_guard lock(mutex_);
        is_open_ = true;
        changed_.notify_all();
    }

    int passed() {
        const std::lock_guard lock(mutex_);
        return passed_;
    }

private:
    static constexpr std::chrono::seconds patience{20};

    std::mutex mutex_;
    std::condition_variable changed_;
    int arrived_ = 0;
    int passed_ = 0;
    bool is_open_ = false;
};

/// A component that waits at the gate, and then adds 1 to its operand's first element, or only reads it.
class Gated {
public:
    Gated(tutti_target target, Gate& gate, tutti_access access = TUTTI_READWRITE)
        : kit_(Kit::make("gated", {parameter("y", access)})
                   .add("gated_one", target,
                        [&gate, access](Arguments given) {
                            EXPECT_TRUE(gate.pass());
                            if (access != TUTTI_READ) {
                                ++*elements<int>(given[0]);
                            }
                        })
                   .done()) {}

    void operator()(std::int64_t count, tutti::Operand<int> y) const { kit_.call({y.vector(count)}); }

private:
    Kit& kit_;
};

/// A component that waits at the gate, and then throws.
inline Kit& faulty_kit(tutti_target target, Gate& gate, const char* message) {
    const auto fail = [&gate, message](Arguments) {
        gate.pass();
        throw std::runtime_error(message);
    };
    return Kit::make("faulty", {parameter("y", TUTTI_READWRITE)})
        .add_native("faulty_one", target, fail)
        .done();
}
