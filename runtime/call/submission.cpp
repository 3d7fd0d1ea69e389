#include "call/submission.hpp"

#include <omp.h>

#include "call/adoption.hpp"
#include "call/arguments.hpp"
#include "call/completion.hpp"
#include "call/containers.hpp"
#include "call/cuda_pointers.hpp"
#include "call/dispatch.hpp"
#include "call/eligibility.hpp"
#include "call/exposure.hpp"
#include "call/lifecycle.hpp"
#include "call/nesting.hpp"
#include "call/observation.hpp"
#include "call/reproducibility.hpp"
#include "call/teams.hpp"
#include "ranks/homes.hpp"
#include "ranks/job.hpp"
#include "target/frame.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// Bounds the memory that calls take, however far ahead of the workers their caller runs.
constexpr std::size_t most_unfinished_calls = 4096;

constexpr int lone_tasks_to_expect_another = 3;

void make_room(Lock& lock, Engine& engine) {
    if (engine.calls.size() >= most_unfinished_calls) {
        engine.backlog.clear(lock);
        monitor().wait(lock, [&] { return engine.calls.size() <= most_unfinished_calls * 3 / 4; });
    }
    if (!engine.orphans.empty()) {
        free_orphans(lock, engine);
    }
}

std::uint64_t habit_key_of(const Call& call) {
    std::uint64_t key = mix(call.component->registration.shortcuts.salt(), call.context.key);
    for (const Verdict verdict : call.verdicts) {
        key = mix(key, static_cast<std::uint64_t>(verdict));
    }
    key = mix(key, static_cast<std::uint64_t>(call.terms.own_thread_count));
    return mix(key, (call.terms.in_parallel_region ? 1 : 0) + (call.terms.blocking ? 2 : 0));
}

/// Checks the operands and completes the context. Says how the call is to be split, if at all.
std::optional<SplitPlan> examine(Lock& lock, Engine& engine, Call& call) {
    if (call.split == nullptr) {
        require_a_candidate(engine, call);
    }
    recognise_adopted_memory(lock, engine, call);
    const PartTerms* part = call.terms.part.get();
    call.terms.blocking = (part != nullptr ? part->blocks : call.terms.blocking) || is_exposed(call);
    for (const Use& use : call.uses) {
        if (use.storage == nullptr) {
            continue;
        }
        check_not_lost(*use.storage);
        check_not_handed_out(*use.storage, use.writes);
        if (call.terms.blocking && use.storage->in_backlog > 0) {
            engine.backlog.clear_for(lock, *use.storage);
        }
    }
    if (part != nullptr && call.interface().has_costs != 0) {
        put_in_context(call, part->load);
    }
    const Weighing weighing = weigh_for_context(lock, engine, call);
    complete_context(lock, engine, call, true);
    if (call.split == nullptr) {
        return std::nullopt;
    }
    std::optional<SplitPlan> plan = plan_split(lock, engine, call, weighing);
    if (!plan) {
        require_a_candidate(engine, call);
    }
    return plan;
}

void enrol_in_containers(Engine& engine, const Call& call) {
    for (const Use& use : call.uses) {
        if (Storage* storage = use.storage) {
            ++storage->unfinished;
            ++storage->unplaced;
            if (use.writes) {
                storage->note_write();
            }
            if (!storage->cuttings.empty() && !call.terms.part) {
                storage->forget_cuttings(use.footprint);
            }
            storage->granted.store(detail::HostAccess::none, std::memory_order_relaxed);
            if (!storage->regions.empty() && storage->stay.name.empty() && !call.terms.trial &&
                !call.terms.part) {
                engine.stays.begin(
                    *storage, call.component->title + " " + call.interface().parameters[use.parameter].name);
            }
            Streak& streak = storage->streak;
            const bool continues = streak.component == call.component && streak.footprint == use.footprint;
            streak = {call.component, use.footprint,
                      continues ? std::max(streak.length, streak.length + 1) : 1};
        }
    }
}

/// The caller's own memory gets its results, and is then no concern of StarPU's.
void return_own_memory(Lock& lock, Engine& engine, Call& call) {
    std::vector<Homecoming> results;
    for (Piece& piece : call.own_pieces) {
        if (!piece.host_is_current && !call.course.failure) {
            results.push_back({&piece, true, false});
        }
    }
    if (!results.empty()) {
        engine.coherence.bring_home(lock, results);
    }
    for (Piece& piece : call.own_pieces) {
        engine.coherence.release(lock, piece);
    }
}

void learn_round_trip(Engine& engine, const Call& call, Seconds seconds) {
    if (!engine.settings.learn || call.space == host_space || !call.course.has_link_alone ||
        !call.course.variant_took) {
        return;
    }
    Luggage luggage;
    for (const Claim& claim : call.claims) {
        luggage.add(claim.footprint.bytes(), claim.reads, claim.writes);
    }
    engine.links[call.space].record_round_trip(luggage, seconds - *call.course.variant_took);
}

void run_blocking(Lock& lock, Engine& engine, Call& call) {
    {
        const ExposureScope exposure(call);
        const bool is_round_trip =
            std::ranges::count(call.uses, nullptr, &Use::storage) == std::ssize(call.uses);
        dispatch(lock, engine, call, {.wait = true, .run_here = true});
        monitor().wait(lock, [&] { return call.course.finished; });
        if (!call.own_pieces.empty()) {
            return_own_memory(lock, engine, call);
            if (is_round_trip) {
                learn_round_trip(engine, call, now() - call.course.submitted_at);
            }
        }
    }
    const std::shared_ptr<Failure> failure = std::move(call.course.failure);
    engine.recycle(call);
    if (failure) {
        tell(engine, failure);
    }
}

void run_later(Lock& lock, Engine& engine, Call& call) {
    const bool follows_backlog =
        std::ranges::any_of(call.uses, [](const Use& use) { return use.storage->in_backlog > 0; });
    // Other ranks may be waiting for what this thread sends next.
    const bool may_run_here = !is_running_collective || membership().ranks == 1;
    const Dispatched result = follows_backlog ? Dispatched::would_wait
                                              : dispatch(lock, engine, call,
                                                         {.wait = !engine.machine->has_workers(),
                                                          .run_here = may_run_here,
                                                          .hold = engine.backlog.is_empty()});
    if (result == Dispatched::yes) {
        return;
    }
    // Another thread may have taken a view while the call lingered.
    if (is_exposed(call)) {
        call.terms.blocking = true;
        run_blocking(lock, engine, call);
    } else {
        copy_values(call);
        engine.backlog.add(lock, call, result == Dispatched::held);
    }
}

void run_in_parts(Lock& lock, Engine& engine, Call& call, const Invocation& invocation,
                  const SplitPlan& plan) {
    const ObservedSplit observed(engine, call, plan);
    std::vector<Use> uses = call.uses;
    Context context = call.context;
    engine.recycle(call);
    const Unlocked unlocked(lock);
    run_split(invocation, plan, std::move(uses), std::move(context));
}

}  // namespace

void make_call(const Invocation& invocation, const Errand& errand) {
    const std::uint64_t only_variants_on_entry = only_variants_key();
    Visit visit;
    Engine& engine = *visit.engine;
    monitor().check_unbroken();
    const Frame* outer = Frame::current();
    if (outer == nullptr) {
        make_room(visit.lock, engine);
    }
    Call& call = engine.new_call(engine.component_of(invocation.interface));
    std::optional<SplitPlan> plan;
    try {
        read_arguments(call, invocation);
        static_cast<Errand&>(call.terms) = errand;
        apply_only_variant(call);
        // Another thread has ended an OnlyVariant that the errand's key stands for.
        if (call.terms.only_variants_key != only_variants_on_entry) {
            call.terms.shortcut_key = 0;
        }
        call.terms.in_parallel_region = omp_in_parallel() != 0;
        call.terms.own_thread_count = own_thread_count();
        call.terms.modes = CallerModes::of_this_thread();
        call.terms.blocking = call.terms.blocking || (errand.trial && errand.trial->blocking);
        if (outer != nullptr) {
            run_nested(visit.lock, engine, call, *outer);
            engine.recycle(call);
            return;
        }
        plan = examine(visit.lock, engine, call);
        call.terms.habit_key =
            errand.shortcut_key == 0 && !errand.trial && !errand.part ? habit_key_of(call) : 0;
    } catch (...) {
        engine.recycle(call);
        throw;
    }
    if (plan) {
        return run_in_parts(visit.lock, engine, call, invocation, *plan);
    }
    if (engine.observer) {
        begin_observing(engine, call);
    }
    if (errand.part && errand.part->crew) {
        ++errand.part->crew->pending;
    }
    int& lone_tasks = call.component->lone_tasks;
    lone_tasks = engine.calls.size() == 1 ? lone_tasks : 0;
    call.terms.follows_lone_calls = lone_tasks >= lone_tasks_to_expect_another;
    enrol_in_containers(engine, call);
    if (call.terms.blocking) {
        run_blocking(visit.lock, engine, call);
    } else {
        run_later(visit.lock, engine, call);
    }
}

}  // namespace tutti::runtime
