// Our StarPU scheduling policy. StarPU says when a task is ready and when a worker wants one; the client
// says where each job runs.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "schedule/device_queue.hpp"
#include "schedule/host_pool.hpp"
#include "target/space.hpp"

struct starpu_sched_policy;

namespace tutti::runtime {

class PolicyClient {
public:
    /// The job behind a task, or null if the program submitted that task to StarPU itself.
    virtual Job* job_of(starpu_task* task) = 0;
    /// With the lock, when the job's predecessors have finished: settles where it runs, or says false and
    /// keeps it in the pool.
    virtual bool place(Job& job) = 0;
    /// With the lock: places a job from the pool, if some worker should have one now.
    virtual Job* next_from_pool() = 0;
    /// On a device's worker, before StarPU makes the job's copies.
    virtual void before_copies(Job& job) = 0;
    /// On a device's worker: finishes the jobs whose kernels have ended.
    virtual void reap(SpaceId space) = 0;

protected:
    ~PolicyClient() = default;
};

/// There is one at a time, since StarPU's callbacks carry no pointer.
class Policy {
public:
    explicit Policy(PolicyClient& client);
    ~Policy();
    Policy(const Policy&) = delete;
    Policy& operator=(const Policy&) = delete;

    static starpu_sched_policy* callbacks();

    /// Workers neither sleep nor take jobs until StarPU has started, and stop sleeping before it stops.
    void open(std::span<const std::unique_ptr<Space>> spaces);
    void close();

    /// Keep the devices' workers awake in between. These need no lock.
    void begin_copies();
    void end_copies() { --copies_wanted_; }

    // These need the lock.
    void finished(Job& job, int worker_id);
    Seconds wait(SpaceId space) const {
        return space == host_space ? host.wait() : devices_[space - 1].wait();
    }

    /// Fills in what a space has been given.
    void describe_load(SpaceId space, Place& place) const {
        space == host_space ? host.describe_load(place) : devices_[space - 1].describe_load(place);
    }

    /// Tasks that the program has given StarPU itself could evict a borrower's operands.
    bool can_borrow(SpaceId space) { return !foreign_seen_ && device(space).can_be_borrowed(); }
    DeviceQueue& device(SpaceId space) { return devices_[space - 1]; }
    /// Waits for the kernels that callers have left running. Throws if one has taken its device with it.
    void await_launches(Lock& lock);

    HostPool host;

private:
    enum class Phase { starting, open, closing };

    int push(starpu_task* task);
    starpu_task* pop(int worker_id);
    void enqueue(Job& job);
    /// Gives the workers what they should have from the pool. May release the lock.
    void feed(Lock& lock);
    Job* take_for_device(SpaceId space, int worker_id, bool may_sleep);
    starpu_task* take_foreign(int worker_id);
    void wake_all();

    PolicyClient& client_;
    std::atomic<Phase> phase_ = Phase::starting;
    std::vector<SpaceId> space_of_worker_;
    std::span<const std::unique_ptr<Space>> spaces_;
    std::deque<DeviceQueue> devices_;
    /// By worker, and touched by it alone: it has ended a job since it last asked for one.
    std::vector<char> has_made_room_;
    std::atomic<bool> has_pooled_ = false;
    std::atomic<int> copies_wanted_ = 0;
    std::deque<starpu_task*> foreign_;
    std::atomic<std::size_t> foreign_count_ = 0;
    std::atomic<bool> foreign_seen_ = false;
};

}  // namespace tutti::runtime
