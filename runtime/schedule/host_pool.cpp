#include "schedule/host_pool.hpp"

#include "schedule/team.hpp"

namespace tutti::runtime {
namespace {

constexpr Seconds linger = 50 * microsecond;
constexpr Seconds keep_team = 5 * millisecond;
/// StarPU rings no bell for tasks that a program binds to a worker itself.
constexpr Seconds longest_sleep = 200 * millisecond;

}  // namespace

void HostPool::Worker::end_team() {
    dismiss_team();
    has_team = false;
}

void HostPool::add_worker(int id) {
    idle_.push_back(&workers_[id]);
}

void HostPool::push(Job& job) {
    job.booked = job.predicted * job.threads;
    job.queued_at = job.team.threads > 1 ? now() : 0;
    core_seconds_ += job.booked;
    queue_.push_back(&job);
    assign();
}

void HostPool::finished(Job& job, int worker_id) {
    monitor().cores.give_back(job.threads);
    threads_at_work_ -= job.threads;
    idle_.push_back(&workers_.at(worker_id));
    core_seconds_ = idle_.size() == workers_.size() && queue_.empty() ? 0 : core_seconds_ - job.booked;
}

void HostPool::assign() {
    Cores& cores = monitor().cores;
    while (!queue_.empty() && !queue_.front()->must_stay_queued && !idle_.empty() && !monitor().broken()) {
        Job& job = *queue_.front();
        const Seconds time = job.team.threads > 1 ? now() : 0;
        const bool patient = time - job.queued_at < std::max(job.predicted, millisecond);
        const bool has_room = !job.was_pooled || cores.has_room_for_a_crowd();
        const int threads = has_room ? cores.claim(job.team, patient) : 0;
        if (threads == 0) {
            return;
        }
        // Sequential jobs are about to fill the cores on which those threads spin.
        if (job.was_pooled && threads == 1) {
            displace_idle_teams();
        }
        job.threads = threads;
        threads_at_work_ += threads;
        queue_.pop_front();
        Worker& worker = *idle_.back();
        idle_.pop_back();
        worker.job.store(&job, std::memory_order_release);
        worker.bell.ring();
    }
}

/// Says whether the bell rang.
bool HostPool::rest(Worker& worker) {
    {
        const Cores::Spinner spinner(monitor().cores);
        if (worker.bell.spin_until(now() + linger, std::cref(spinner))) {
            return true;
        }
    }
    if (worker.has_team) {
        if (worker.bell.sleep_for(keep_team)) {
            return true;
        }
        worker.end_team();
    }
    return worker.bell.sleep_for(longest_sleep);
}

Job* HostPool::take(int worker_id, bool may_sleep) {
    Worker& worker = workers_.at(worker_id);
    if (worker.job.load(std::memory_order_acquire) == nullptr && may_sleep && !rest(worker)) {
        // A team at the head of the queue may have run out of patience.
        const Lock lock(monitor().mutex);
        assign();
    }
    if (worker.is_displaced.exchange(false)) {
        worker.end_team();
    }
    Job* job = worker.job.exchange(nullptr, std::memory_order_acquire);
    if (job != nullptr && job->threads == 1) {
        monitor().cores.disturbances.fetch_add(1, std::memory_order_relaxed);
    }
    if (job != nullptr && job->threads > 1) {
        worker.has_team = true;
        claim_pool_for_worker();
    }
    return job;
}

void HostPool::wake_all() {
    for (auto& [id, worker] : workers_) {
        worker.bell.ring();
    }
}

void HostPool::displace_idle_teams() {
    for (Worker* worker : idle_) {
        if (worker->has_team) {
            worker->is_displaced = true;
            worker->bell.ring();
        }
    }
}

bool HostPool::has_team_ready() const {
    return std::ranges::any_of(workers_, [](const auto& entry) { return entry.second.has_team.load(); });
}

void HostPool::describe_load(Place& place) const {
    Cores& cores = monitor().cores;
    place.workers = std::min(cores.available() - cores.left_by_a_crowd(), static_cast<int>(workers_.size()));
    place.held = threads_at_work_ + static_cast<int>(queue_.size());
    place.booked = core_seconds_;
}

Seconds HostPool::wait() const {
    Cores& cores = monitor().cores;
    return queue_.empty() && cores.free() > 0 ? 0 : core_seconds_ / cores.available();
}

}  // namespace tutti::runtime
