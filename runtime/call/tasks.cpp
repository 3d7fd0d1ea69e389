#include "call/tasks.hpp"

#include <fmt/core.h>
#include <starpu.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "call/completion.hpp"
#include "call/eligibility.hpp"
#include "call/engine.hpp"
#include "call/placement.hpp"
#include "data/access_mode.hpp"
#include "schedule/team.hpp"

namespace tutti::runtime {
namespace {

/// Workers belong to the one running engine.
Tasks* current = nullptr;

/// One codelet serves all calls: a codelet has room for only a few implementations and operands.
starpu_codelet& codelet() {
    static starpu_codelet only = [] {
        starpu_codelet made{};
        made.cpu_funcs[0] = made.cuda_funcs[0] = made.opencl_funcs[0] = [](void** replicas, void* call) {
            current->run(*static_cast<Call*>(call), replicas);
        };
        made.nbuffers = STARPU_VARIABLE_NBUFFERS;
        made.name = "tutti";
        return made;
    }();
    return only;
}

/// False if there is no memory for that.
bool name_operands(starpu_task& task, const std::vector<Claim>& claims) {
    task.nbuffers = static_cast<int>(claims.size());
    if (claims.size() > STARPU_NMAXBUFS) {
        // StarPU frees both with the task.
        task.dyn_handles = static_cast<Handle*>(std::calloc(claims.size(), sizeof(Handle)));
        task.dyn_modes =
            static_cast<starpu_data_access_mode*>(std::calloc(claims.size(), sizeof *task.dyn_modes));
        if (task.dyn_handles == nullptr || task.dyn_modes == nullptr) {
            return false;
        }
    }
    for (std::size_t index = 0; index < claims.size(); ++index) {
        (task.dyn_handles != nullptr ? task.dyn_handles : task.handles)[index] = claims[index].piece->handle;
        (task.dyn_modes != nullptr ? task.dyn_modes : task.modes)[index] =
            access_mode(claims[index].reads, claims[index].writes);
    }
    return true;
}

/// A thread gets its arithmetic from the one that starts it.
void gather_team_for(const Call& call) {
    static thread_local CallerModes of_team;
    if (!std::exchange(of_team, call.terms.modes).has_arithmetic_of(call.terms.modes)) {
        dismiss_team();
    }
    const InModes modes(call.terms.modes);
    gather_team(call.team_width(), monitor().cores.disturbances);
}

/// Ending threads and starting them again is worth it only for a host task that is not short.
int cores_left_beside(const Call& call) {
    const bool is_long_on_host = call.course.placed && call.space == host_space &&
                                 (call.predicted == 0 || call.predicted > millisecond);
    return is_long_on_host ? 1 : std::max(monitor().cores.supply().machine - 1, 2);
}

}  // namespace

Tasks::Tasks(Engine& engine) : engine_(engine) {
    current = this;
}

void Tasks::submit(Lock& lock, Call& call) {
    call.course.submitted_at = call.terms.blocking ? now() : 0;
    for (Claim& claim : call.claims) {
        if (claim.piece == nullptr) {
            claim.piece = &call.own_pieces.emplace_back(claim.footprint);
            claim.piece->handle = register_with_starpu(claim.footprint);
        } else {
            claim.storage->give_handle_to(*claim.piece);
        }
        claim.piece->tasks.add(claim.writes, 1);
    }
    // It is never null: StarPU ends the process instead.
    starpu_task* task = starpu_task_create();
    task->cl = &codelet();
    task->cl_arg = &call;
    const bool is_whole = name_operands(*task, call.claims);
    call.task = task;

    const int team_may_keep = cores_left_beside(call);
    int status = 0;
    {
        const Unlocked unlocked(lock);
        shrink_team(team_may_keep);
        status = is_whole ? starpu_task_submit(task) : -ENOMEM;
    }
    if (status != 0) {
        monitor().set_broken(fmt::format("StarPU refused a task: {}", std::strerror(-status)));
        monitor().check_unbroken();
    }
}

Job* Tasks::job_of(starpu_task* task) {
    return task->cl == &codelet() ? static_cast<Call*>(task->cl_arg) : nullptr;
}

bool Tasks::place(Job& job) {
    Call& call = static_cast<Call&>(job);
    if (std::shared_ptr<Failure> failure = cause_to_cancel(call)) {
        commit_cancelled(call, std::move(failure));
    } else if (call.course.placed) {
        return true;
    } else if (engine_.pooling.wants(call)) {
        engine_.pooling.admit(call);
    } else if (const std::optional<Choice> choice = consider(engine_, call, false)) {
        commit(engine_, call, *choice);
    } else {
        commit_cancelled(call, new_failure(engine_, call, why_nothing_runs(engine_, call)));
    }
    return call.course.placed;
}

Job* Tasks::next_from_pool() {
    return engine_.pooling.next();
}

void Tasks::before_copies(Job& job) {
    if (engine_.machine->spaces[job.space]->facts().kind != SpaceKind::cuda) {
        return;
    }
    for (const Claim& claim : static_cast<Call&>(job).claims) {
        if (claim.piece->block != nullptr && claim.piece->block->pin_if_it_pays() && job.taken_alone_at > 0) {
            job.taken_alone_at = now();
        }
    }
}

/// Copies are timed together, so the time is shared out as predicted, and kept for the one that dominates.
void Tasks::learn_upload(const Call& call, Seconds seconds) {
    Link& link = engine_.links[call.space];
    const Claim* longest = nullptr;
    Seconds longest_time = 0;
    Seconds total = 0;
    for (const Claim& claim : call.claims) {
        if (claim.is_downloaded) {
            return;
        }
        const Seconds time = claim.is_uploaded ? link.copy_time(Direction::upload, claim.piece->is_pinned(),
                                                                claim.footprint.bytes())
                                               : 0;
        total += time;
        if (time > longest_time) {
            longest = &claim;
            longest_time = time;
        }
    }
    if (longest != nullptr && 2 * longest_time >= total) {
        link.record_copy(Direction::upload, longest->piece->is_pinned(), longest->footprint.bytes(),
                         seconds * longest_time / total);
    }
}

void Tasks::run(Call& call, void** replicas) {
    const SpaceId space = call.space;
    const Seconds copies_took = call.taken_alone_at > 0 ? now() - call.taken_alone_at : 0;
    if (call.needs_copies) {
        engine_.machine->policy->end_copies();
    }
    const std::span<void* const> copies(replicas, call.claims.size());
    std::optional<Outcome> outcome;
    if (!call.course.failure) {
        if (call.threads > 1) {
            gather_team_for(call);
        }
        for (std::size_t index = 0; index < copies.size(); ++index) {
            call.claims[index].buffer = static_cast<const Replica*>(copies[index])->buffer;
        }
        outcome = execute(call, call.terms.blocking ? Ending::finish : Ending::leave_running);
    }
    if (outcome && outcome->device_is_lost) {
        abandon_device(outcome->fault.value_or(""));
    }
    if (space != host_space) {
        note_progress(engine_.machine->spaces[space]->facts().node);
    }
    const Ticket ticket = outcome ? outcome->ticket : 0;
    for (void* replica : ticket != 0 ? copies : copies.first(0)) {
        static_cast<Replica*>(replica)->last_use = ticket;
    }
    const std::shared_ptr<const PartTerms> part = call.terms.part;
    std::vector<Piece*> due_home;
    {
        const Lock lock(monitor().mutex);
        // A part's copies compete with the other parts.
        if (copies_took > 0 && engine_.settings.learn && !part) {
            learn_upload(call, copies_took);
        }
        book_outcome(engine_, call, outcome ? &*outcome : nullptr);
        book_operands(call);
        if (part) {
            due_home = results_due_home(call);
        }
        if (ticket == 0) {
            end(call);
        } else {
            call.course.ticket = ticket;
            running_[space].push_back(&call);
            for (const Claim& claim : call.claims) {
                claim.piece->running.add(claim.writes, 1);
                claim.piece->running_in = space;
            }
        }
    }
    send_home(engine_, due_home, part);
    // A device that is never without a job is never asked otherwise.
    constexpr std::size_t reap_every = 16;
    if (!running_[space].empty() && (ticket == 0 || running_[space].size() % reap_every == 0)) {
        reap(space);
    }
}

void Tasks::reap(SpaceId space) {
    std::deque<Call*>& running = running_[space];
    if (running.empty()) {
        return;
    }
    Ticket ended = 0;
    try {
        ended = engine_.machine->spaces[space]->poll();
    } catch (const std::runtime_error& fault) {
        const Call& call = *running.front();
        abandon_device(fmt::format("{}: variant '{}'{} failed: {}", call.interface().name,
                                   call.candidate().glue().name,
                                   running.size() > 1 ? ", or one enqueued after it," : "", fault.what()));
    }
    if (running.front()->course.ticket > ended) {
        return;
    }
    const Lock lock(monitor().mutex);
    for (; !running.empty() && running.front()->course.ticket <= ended; running.pop_front()) {
        for (const Claim& claim : running.front()->claims) {
            claim.piece->running.add(claim.writes, -1);
        }
        end(*running.front());
    }
    engine_.pooling.note_kernels_ended();
}

void Tasks::end(Call& call) {
    for (const Claim& claim : call.claims) {
        claim.piece->tasks.add(claim.writes, -1);
    }
    Policy& policy = *engine_.machine->policy;
    policy.finished(call, starpu_worker_get_id());
    // Callers that wait for a core get it before the queue does.
    finish(engine_, call);
    policy.host.assign();
}

}  // namespace tutti::runtime
