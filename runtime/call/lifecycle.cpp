#include "call/lifecycle.hpp"

#include <pthread.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>
#include <utility>

#include "call/completion.hpp"
#include "call/containers.hpp"
#include "call/cuda_pointers.hpp"
#include "call/preparation.hpp"
#include "observe/observer.hpp"
#include "ranks/homes.hpp"
#include "ranks/step.hpp"
#include "support/notice.hpp"
#include "target/frame.hpp"
#include "target/mpi_guard.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

// Plain values, so that they still work while static objects are being destroyed.
Engine* running = nullptr;
int visitors = 0;
int stops_wanted = 0;
bool changing = false;
bool has_started = false;
bool workers_allowed = true;
thread_local bool is_changing_thread = false;

/// Marks a start or a stop, during which other threads keep out.
class Change {
public:
    Change() { changing = is_changing_thread = true; }
    ~Change() {
        changing = is_changing_thread = false;
        monitor().notify();
    }
    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;
};

void forget_components() {
    for (Registration& registered : registrations()) {
        registered.component = nullptr;
        registered.shortcuts.forget_all();
    }
}

void take_down(Lock& lock) {
    const Change change;
    Engine& engine = *running;
    engine.backlog.stop(lock);
    free_orphans(lock, engine);
    while (!engine.storages.empty()) {
        Storage& storage = **engine.storages.begin();
        recall_handouts(lock, storage);
        engine.coherence.retire_all(lock, storage, true);
        storage.lineage = nullptr;
        engine.storages.erase(&storage);
    }
    // Prepared states are released while their devices are still open.
    engine.shelf.discard_in(nullptr);
    release_discarded(lock, engine.shelf);
    engine.save_models();
    if (engine.observer) {
        engine.observer->end();
    }
    forget_components();
    running = nullptr;
    const Unlocked unlocked(lock);
    engine.machine->stop();
    HostBlock::empty_pool();
    delete &engine;
}

/// Leaves the engine in place, or null, with nobody inside it.
void wait_until_quiet(Lock& lock) {
    const auto is_quiet = [] {
        return !changing && (running == nullptr || (visitors == 0 && running->calls.empty()));
    };
    ++stops_wanted;
    monitor().wait(lock, [&] { return is_quiet() || monitor().broken(); });
    --stops_wanted;
    monitor().notify();
    monitor().check_unbroken();
}

void stop_at_exit() {
    // A variant that calls exit() would wait for itself.
    if (Frame::current() != nullptr) {
        return;
    }
    leave_job_at_exit();
    std::vector<std::string> untold;
    {
        Lock lock(monitor().mutex);
        workers_allowed = false;
        try {
            if (!monitor().broken()) {
                wait_until_quiet(lock);
            }
            if (running != nullptr) {
                for (const std::shared_ptr<Failure>& failure : std::exchange(running->failures, {})) {
                    untold.insert(untold.end(), failure->is_untold() ? 1 : 0, failure->message);
                }
            }
            if (running != nullptr && !monitor().broken()) {
                take_down(lock);
            }
        } catch (const Error&) {
            monitor().untell_breakage();
        }
        // A broken runtime is not taken down, and its trace is wanted all the more.
        if (running != nullptr && running->observer) {
            std::vector<CallRecord*> unfinished;
            for (const Call& call : running->calls) {
                unfinished.insert(unfinished.end(), call.course.record ? 1 : 0, call.course.record.get());
            }
            running->observer->end(unfinished, monitor().broken());
        }
        if (monitor().breakage_is_untold()) {
            untold.push_back(monitor().broken().value_or(""));
        }
    }
    if (!untold.empty()) {
        std::cout.flush();
        exit_at_once(untold.front());
    }
}

/// A thread's objects die before any static one, and so before the libraries that pending calls need.
struct MainThreadExit {
    ~MainThreadExit() {
        if (is_armed) {
            stop_at_exit();
        }
    }
    bool is_armed = false;
};
thread_local MainThreadExit main_thread_exit;

/// The child has none of the workers and cannot reach the devices, so it starts again with the host alone.
void continue_after_fork() {
    workers_allowed = changing = false;
    visitors = stops_wanted = 0;
    transit_count = 0;
    Observer::current = nullptr;
    monitor().forget_waiters();
    if (Engine* engine = std::exchange(running, nullptr)) {
        // A call in the backlog may have operands that were never cut into pieces.
        for (const Call& call : engine->calls) {
            for (const Use& use : call.uses) {
                if (use.storage != nullptr) {
                    use.storage->is_lost = use.storage->is_lost || use.writes;
                    engine->storages.insert(use.storage);
                }
            }
        }
        for (Storage* storage : engine->storages) {
            const auto is_elsewhere = [](const Piece& piece) {
                return !piece.host_is_current || piece.blocks(false);
            };
            storage->is_lost =
                storage->is_lost || storage->pieces.find(storage->whole(), is_elsewhere) != nullptr;
            if (storage->has_homes) {
                storage->is_lost = storage->is_lost || is_in_transit(*storage, storage->whole(), false);
                storage->homes->transits.clear();
            }
            storage->unfinished = storage->unplaced = storage->in_backlog = 0;
            for (Storage::Handout& handout : storage->handouts) {
                handout.piece = nullptr;
            }
            storage->pieces = {};
            storage->lineage = nullptr;
        }
    }
    forget_components();
    monitor().mutex.unlock();
}

void start(Lock& lock) {
    const Change change;
    Settings settings = Settings::from_environment();
    check_variant_names(settings);
    const DeviceWishes wishes = devices_in_use(settings);
    const bool with_workers = workers_allowed;
    Engine* engine = nullptr;
    {
        const Unlocked unlocked(lock);
        guard_mpi_calls();
        engine = new Engine(std::move(settings), with_workers, wishes);
    }
    monitor().cores.reset(engine->machine->cores);
    running = engine;
    // Registered after the drivers' own handlers, this runs before them.
    if (!std::exchange(has_started, true)) {
        std::atexit(stop_at_exit);
        pthread_atfork([] { monitor().mutex.lock(); }, [] { monitor().mutex.unlock(); }, continue_after_fork);
    } else if (!with_workers) {
        // The handler may have run already, and this engine's failures must be heard of too.
        std::atexit(stop_at_exit);
    }
}

[[gnu::constructor]] void watch_main_thread() {
    main_thread_exit.is_armed = gettid() == getpid();
}

}  // namespace

Visit::Visit(Start start_when) : lock(monitor().mutex) {
    // Threads that keep calling would put a stop off for ever. Not for long, though: it may be waiting for a
    // variant that waits for this thread.
    if (stops_wanted > 0 && Frame::current() == nullptr) {
        monitor().wait(lock, [] { return stops_wanted == 0; }, 1.0);
    }
    if (changing && !is_changing_thread) {
        monitor().wait(lock, [] { return !changing; });
    }
    if (running == nullptr && start_when == Start::if_stopped) {
        start(lock);
    }
    engine = running;
    ++visitors;
}

Visit::~Visit() {
    if (engine != nullptr) {
        release_discarded(lock, engine->shelf);
    }
    if (--visitors == 0) {
        monitor().notify();
    }
}

bool may_use_devices() {
    return workers_allowed;
}

void wait_for_calls(Lock& lock, Engine& engine) {
    monitor().check_unbroken();
    const Sequence next = Engine::next_sequence;
    Breadth::note_wait_for_all();
    engine.backlog.clear(lock);
    monitor().wait(lock, [&] { return engine.calls.empty() || engine.calls.front().sequence >= next; });
    if (engine.machine->has_workers()) {
        engine.machine->policy->await_launches(lock);
    }
    free_orphans(lock, engine);
}

void stop_runtime() {
    if (Frame::current() != nullptr) {
        throw Error("a variant cannot shut the runtime down");
    }
    stop_transfers();
    Lock lock(monitor().mutex);
    if (monitor().broken()) {
        if (monitor().breakage_is_untold()) {
            monitor().check_unbroken();
        }
        return;
    }
    wait_until_quiet(lock);
    if (running == nullptr) {
        return;
    }
    for (const Storage* storage : running->storages) {
        check_not_handed_out(*storage, true);
    }
    std::exception_ptr failure;
    try {
        tell_all(*running);
    } catch (const Error&) {
        failure = std::current_exception();
    }
    take_down(lock);
    if (failure) {
        std::rethrow_exception(failure);
    }
}

}  // namespace tutti::runtime
