// Calls that have returned to their caller but are not yet with StarPU, in order.
//
// A call comes here when it cannot be submitted without waiting, when it follows one that is here, or when
// it is held back to see whether enough calls follow to repay moving its data. Whoever needs a result
// works through the calls that it depends on; otherwise a thread of ours does, a moment after calls stop
// arriving.
#pragma once

#include <map>
#include <thread>

#include "call/lookahead.hpp"
#include "support/alarm.hpp"

namespace tutti::runtime {

struct Engine;

/// Needs the monitor's lock.
class Backlog {
public:
    explicit Backlog(Engine& engine) : engine_(engine) {}

    void add(Lock& lock, Call& call, bool for_lookahead);

    bool is_empty() const { return calls_.empty(); }

    /// Returns once no call that is here now uses the storage.
    void clear_for(Lock& lock, const Storage& storage);
    void clear(Lock& lock);

    /// Whether a call that is here writes the footprint, or reads what is about to be written.
    bool blocks(const Storage& storage, const Footprint& footprint, bool writing) const;

    /// Ends the thread. The backlog is empty.
    void stop(Lock& lock);

private:
    enum class Mover { caller_passing, caller_waiting, own_thread };

    /// A call may finish, and be reused, before its entry is removed.
    struct Entry {
        Call* call;
        Sequence sequence;
        std::vector<Storage*> storages;
        bool is_stepping = false;
    };
    using Turn = std::uint64_t;

    Entry& first() { return calls_.begin()->second; }
    bool holds_in_vain() const;
    bool step(Lock& lock, Turn turn, Mover mover);
    void see_off(Lock& lock, Turn turn);
    void serve();

    Engine& engine_;
    std::map<Turn, Entry> calls_;
    Turn next_turn_ = 0;
    bool stopping_ = false;
    bool holding_ = false;
    Lookahead lookahead_;  ///< while holding
    Seconds held_since_ = 0;
    Seconds last_added_ = 0;
    Alarm alarm_;
    std::thread thread_;
};

}  // namespace tutti::runtime
