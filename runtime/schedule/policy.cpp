#include "schedule/policy.hpp"

#include <fmt/core.h>
#include <starpu.h>
#include <starpu_scheduler.h>

#include <utility>

#include "schedule/team.hpp"
#include "support/starpu_status.hpp"

namespace tutti::runtime {
namespace {

Policy* current = nullptr;

/// A worker that sleeps inside a scheduling call must let others look at its state meanwhile.
class Relaxed {
public:
    Relaxed() { starpu_worker_relax_on(); }
    ~Relaxed() { starpu_worker_relax_off(); }
    Relaxed(const Relaxed&) = delete;
    Relaxed& operator=(const Relaxed&) = delete;
};

}  // namespace

Policy::Policy(PolicyClient& client) : client_(client) {
    current = this;
}

Policy::~Policy() {
    current = nullptr;
}

// Fields are set by name: the structure differs between StarPU's versions.
starpu_sched_policy* Policy::callbacks() {
    static starpu_sched_policy policy = [] {
        starpu_sched_policy made{};
        made.init_sched = made.deinit_sched = [](unsigned) {};
        made.add_workers = made.remove_workers = [](unsigned, int*, unsigned) {};
        made.push_task = [](starpu_task* task) { return current->push(task); };
        made.pop_task = [](unsigned) { return current->pop(starpu_worker_get_id()); };
        made.policy_name = "tutti";
        made.policy_description = "chooses by Tutti's models";
        made.worker_type = STARPU_WORKER_LIST;
        return made;
    }();
    return &policy;
}

void Policy::open(std::span<const std::unique_ptr<Space>> spaces) {
    spaces_ = spaces;
    space_of_worker_.assign(starpu_worker_get_count(), host_space);
    has_made_room_.assign(space_of_worker_.size(), 0);
    for (SpaceId space = 1; space < spaces.size(); ++space) {
        space_of_worker_[static_cast<std::size_t>(spaces[space]->facts().worker)] = space;
        devices_.emplace_back();
    }
    for (std::size_t worker = 0; worker < space_of_worker_.size(); ++worker) {
        if (space_of_worker_[worker] == host_space) {
            host.add_worker(static_cast<int>(worker));
        }
    }
    phase_ = Phase::open;
}

void Policy::close() {
    if (phase_ == Phase::open) {
        phase_ = Phase::closing;
        wake_all();
    }
}

void Policy::wake_all() {
    host.wake_all();
    for (DeviceQueue& device : devices_) {
        device.wake();
    }
}

void Policy::begin_copies() {
    ++copies_wanted_;
    for (DeviceQueue& device : devices_) {
        device.wake();
    }
}

void Policy::finished(Job& job, int worker_id) {
    // The pool is asked only once StarPU has put the job's successors into it.
    has_made_room_[static_cast<std::size_t>(worker_id)] = 1;
    if (job.space == host_space) {
        host.finished(job, worker_id);
    } else {
        devices_[job.space - 1].finished(job);
    }
}

void Policy::await_launches(Lock& lock) {
    for (SpaceId space = 1; space <= devices_.size(); ++space) {
        const Launches awaited = device(space).launches;
        if (awaited.ticket == 0) {
            continue;
        }
        std::optional<std::string> fault;
        {
            const Unlocked unlocked(lock);
            spaces_[space]->await(awaited.ticket);
            fault = spaces_[space]->fault();
        }
        if (fault) {
            break_runtime(fmt::format("{}: variant '{}', or one just before it, failed: {}",
                                      awaited.interface->name, awaited.variant->name, *fault));
            monitor().check_unbroken();
        }
        // A later launch may share the ticket, which is open until its event is recorded.
        if (Launches& launches = device(space).launches; launches.count == awaited.count) {
            launches.ticket = 0;
        }
    }
}

int Policy::push(starpu_task* task) {
    insist(starpu_push_task_end(task), "hand over a task");
    Job* job = client_.job_of(task);
    Lock lock(monitor().mutex);
    if (job == nullptr) {
        foreign_.push_back(task);
        ++foreign_count_;
        foreign_seen_ = true;
        wake_all();
        return 0;
    }
    if (client_.place(*job)) {
        enqueue(*job);
    } else {
        has_pooled_ = true;
        feed(lock);
    }
    return 0;
}

void Policy::enqueue(Job& job) {
    if (job.space == host_space) {
        host.push(job);
    } else {
        devices_[job.space - 1].push(job);
    }
}

void Policy::feed(Lock& lock) {
    while (Job* job = client_.next_from_pool()) {
        // A job that has to wait for a core can have its operands brought home meanwhile.
        const bool prefetches = job->space == host_space && job->needs_copies &&
                                (host.queued() > 0 || !monitor().cores.has_room_for_a_crowd());
        job->is_prefetched = job->must_stay_queued = prefetches;
        enqueue(*job);
        if (prefetches) {
            {
                const Unlocked unlocked(lock);
                // What is not prefetched is fetched when the task starts.
                static_cast<void>(starpu_prefetch_task_input_on_node(job->task, STARPU_MAIN_RAM));
            }
            job->must_stay_queued = false;
            host.assign();
        }
    }
}

starpu_task* Policy::take_foreign(int worker_id) {
    const Lock lock(monitor().mutex);
    for (auto at = foreign_.begin(); at != foreign_.end(); ++at) {
        unsigned implementation = 0;
        if (starpu_worker_can_execute_task_first_impl(static_cast<unsigned>(worker_id), *at,
                                                      &implementation) != 0) {
            starpu_task* task = *at;
            starpu_task_set_implementation(task, implementation);
            foreign_.erase(at);
            --foreign_count_;
            return task;
        }
    }
    return nullptr;
}

Job* Policy::take_for_device(SpaceId space, int worker_id, bool may_sleep) {
    DeviceQueue& device = devices_[space - 1];
    DeviceQueue::Upcoming upcoming{};
    Job* job = device.take(upcoming);
    if (job != nullptr) {
        note_seat_of_device(space - 1);
    }
    if (job == nullptr && device.is_busy()) {
        client_.reap(space);
    } else if (job == nullptr && copies_wanted_ == 0 && may_sleep && !foreign_seen_) {
        // What the program's own tasks need copied is unknown, so after one of those a device stays awake.
        const Relaxed relaxed;
        device.rest();
    }
    // In a crowd, the results may well be fetched by a core.
    if (job != nullptr && (job->needs_copies || job->was_pooled)) {
        client_.before_copies(*job);
    }
    for (Job* next : upcoming) {
        if (next != nullptr) {
            client_.before_copies(*next);
            // As in feed(), a refusal only costs time.
            static_cast<void>(starpu_prefetch_task_input_for(next->task, static_cast<unsigned>(worker_id)));
        }
    }
    return job;
}

starpu_task* Policy::pop(int worker_id) {
    const Phase phase = phase_;
    if (phase == Phase::starting) {
        std::this_thread::yield();
        return nullptr;
    }
    if (std::exchange(has_made_room_[static_cast<std::size_t>(worker_id)], 0) != 0 && has_pooled_) {
        Lock lock(monitor().mutex);
        feed(lock);
    }
    if (starpu_task* task = foreign_count_ > 0 ? take_foreign(worker_id) : nullptr) {
        return task;
    }
    const SpaceId space = space_of_worker_[static_cast<std::size_t>(worker_id)];
    Job* job = space != host_space ? take_for_device(space, worker_id, phase == Phase::open)
                                   : host.take(worker_id, false);
    if (job == nullptr && space == host_space && phase == Phase::open) {
        const Relaxed relaxed;
        job = host.take(worker_id, phase_ == Phase::open && foreign_count_ == 0);
    }
    if (job == nullptr) {
        return nullptr;
    }
    if (job->needs_copies) {
        begin_copies();
    }
    return job->task;
}

}  // namespace tutti::runtime
