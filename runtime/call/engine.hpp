// Everything that exists between a start of the runtime and its stop. The monitor's lock guards it.
#pragma once

#include <deque>
#include <list>
#include <set>

#include "call/backlog.hpp"
#include "call/pooling.hpp"
#include "call/stays.hpp"
#include "call/tasks.hpp"
#include "data/coherence.hpp"

namespace tutti::runtime {

class Observer;

struct Engine {
    /// Without workers, calls run on their caller's thread and nothing is learnt.
    Engine(Settings given, bool with_workers, DeviceWishes wishes);
    ~Engine();

    Component& component_of(const tutti_interface& interface);

    /// A blank call, listed as unfinished.
    Call& new_call(Component& component);
    void recycle(Call& call);

    /// Says whether everything that was learnt is now stored.
    bool save_models();
    /// So that a long job that is killed has not learnt in vain. Says whether it was due.
    bool save_models_if_due();

    Settings settings;
    std::unique_ptr<Observer> observer;  ///< null unless a trace or explanations are wanted
    Tasks tasks;
    std::unique_ptr<Machine> machine;
    Store store;
    std::optional<Description> platform;  ///< training goes by its own measurements alone
    ModelFile copies;
    ModelFile round_trips;
    std::vector<Link> links;
    Coherence coherence;
    Stays stays;
    Shelf shelf;
    std::deque<Component> components;
    Backlog backlog;
    Pooling pooling;

    std::list<Call> calls;  ///< the oldest first
    std::list<Call> spare_calls;
    /// Never starts again, since containers remember failures by it and outlive an engine.
    static inline Sequence next_sequence = 0;
    std::uint64_t calls_finished = 0;
    Seconds next_save_at;
    std::vector<std::shared_ptr<Failure>> failures;  ///< of which their own threads have not been told

    std::set<Storage*> storages;    ///< those that have been cut into pieces, or sent between ranks
    std::vector<Storage*> orphans;  ///< those that only unfinished calls keep alive
    std::size_t orphan_bytes = 0;

    // Room for one choice at a time.
    std::vector<Offer> offers;
    std::vector<Cargo> cargo;
};

}  // namespace tutti::runtime
