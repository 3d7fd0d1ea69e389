// StarPU's CPU workers. A job is handed to one of them only together with its cores; the rest sleep.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "schedule/job.hpp"
#include "schedule/monitor.hpp"
#include "strategy/situation.hpp"

namespace tutti::runtime {

/// Members need the monitor's lock, unless noted.
class HostPool {
public:
    void add_worker(int id);

    void push(Job& job);
    /// On the job's worker, once the variant has returned.
    void finished(Job& job, int worker_id);
    /// Hands out queued jobs. Call it whenever cores have been freed.
    void assign();
    /// Before a caller's own team runs: has idle workers end theirs, which may still be spinning.
    void displace_idle_teams();

    /// On a worker, without the lock. May sleep; null asks to be called again.
    Job* take(int worker_id, bool may_sleep);
    /// Without the lock.
    void wake_all();

    /// How long a new job would wait for a core.
    Seconds wait() const;
    /// Leaves out the cores that callers hold: they ask for no work when they are done.
    void describe_load(Place& place) const;
    /// Whether a worker has threads from a recent job.
    bool has_team_ready() const;
    std::size_t queued() const { return queue_.size(); }

private:
    struct Worker {
        Doorbell bell;
        std::atomic<Job*> job = nullptr;
        std::atomic<bool> has_team = false;
        std::atomic<bool> is_displaced = false;

        /// On the worker itself.
        void end_team();
    };

    bool rest(Worker& worker);

    std::map<int, Worker> workers_;
    std::vector<Worker*> idle_;  ///< the one that worked last, and may still be spinning, at the back
    std::deque<Job*> queue_;
    Seconds core_seconds_ = 0;
    int threads_at_work_ = 0;
};

}  // namespace tutti::runtime
