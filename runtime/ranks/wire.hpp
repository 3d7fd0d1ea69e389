// All that Tutti asks of MPI and StarPU-MPI. It is a library of its own, loaded only by a program that uses
// ranks. Nothing here throws: a fault ends the job.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace tutti::runtime {

class Wire {
public:
    struct World {
        int rank = 0;
        int ranks = 1;
        bool allows_threads = true;  ///< any thread may call MPI at any time
    };

    struct Message {
        std::span<std::byte> bytes;
        int peer = 0;
        bool is_incoming = false;
        std::int64_t tag = 0;
        void (*done)(void* context) = nullptr;  ///< is called on any thread, perhaps before post() returns
        void* context = nullptr;
    };

    /// Starts MPI, and connects.
    virtual World start() = 0;
    virtual void finish() = 0;
    /// Instead, for an MPI that the program has started. `at_end` is called as the program ends it.
    virtual World attach(void (*at_end)()) = 0;

    /// Collective: makes Tutti's own communicators. Everything below needs them.
    virtual void connect() = 0;
    virtual void disconnect() = 0;
    /// Waits, asleep, until every rank has come here.
    virtual void meet() = 0;
    /// Ends every rank. It works without the communicators too.
    virtual void abort() = 0;

    /// Start and stop StarPU-MPI, while StarPU runs. Stopping is collective.
    virtual void open() = 0;
    virtual void close() = 0;
    /// For StarPU-MPI to call in place of MPI_Test.
    virtual void* patient_test() = 0;
    /// The result is for forget(), once the message is done.
    virtual void* post(const Message& message) = 0;
    virtual void forget(void* posted) = 0;

    // The ranks form a ring, for one thread of each. These never wait.

    /// Whether the next rank has been sent everything, so that more may be passed on.
    virtual bool has_passed_on() = 0;
    virtual void pass_on(std::span<const std::byte> bytes) = 0;
    /// What the previous rank has passed on in one go, or nothing.
    virtual std::vector<std::byte> take_passed() = 0;

protected:
    ~Wire() = default;
};

}  // namespace tutti::runtime

extern "C" [[gnu::visibility("default")]] tutti::runtime::Wire* tutti_wire();
