// Moves bytes between ranks, in order with the calls that use them, while the program goes on.
//
// A message has a buffer of its own, so that no container is ever tied up by a slow peer. A thread copies
// to and from those, since a task would queue behind the very calls that other ranks should run beside.
#pragma once

#include <list>
#include <thread>

#include "call/engine.hpp"
#include "ranks/homes.hpp"
#include "ranks/wire.hpp"

namespace tutti::runtime {

/// Needs the monitor's lock.
class Courier {
public:
    struct Order {
        Storage* storage = nullptr;  ///< null for memory that nothing else uses until wait_for_copies()
        Footprint footprint;
        int peer = 0;
        bool is_incoming = false;
        std::int64_t tag = 0;
    };

    /// No message is longer.
    static constexpr std::size_t most_message_bytes = std::size_t{4} << 20U;

    Courier(Engine& engine, Wire& wire);

    /// It waits if much is under way. That is safe as long as all ranks order their messages alike.
    void add(Lock& lock, const Order& order);

    /// Until no transfer needs memory that is not a container's.
    void wait_for_copies(Lock& lock);

    bool is_idle() const { return transfers_.empty(); }

    /// Ends the thread. It is idle.
    void stop(Lock& lock);

private:
    struct Transfer : Order {
        struct Earlier {
            const Call* call;
            Sequence sequence;
        };

        std::vector<Earlier> earlier = {};  ///< the unfinished calls that it must follow
        std::list<Transit>::iterator transit = {};
        std::unique_ptr<std::byte[]> buffer = nullptr;
        void* posted = nullptr;
        bool is_in_hand = false;  ///< of a thread that has released the lock
        bool is_copied = false;
        bool has_crossed = false;
    };

    static bool can_be_copied(Transfer& transfer);
    void copy(Lock& lock, Transfer& transfer);
    void post(Lock& lock, Transfer& transfer);
    void serve();

    Engine& engine_;
    Wire& wire_;
    std::list<Transfer> transfers_;
    std::size_t bytes_ = 0;
    bool is_stopping_ = false;
    std::thread thread_;
};

}  // namespace tutti::runtime
