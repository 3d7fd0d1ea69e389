#include "schedule/team.hpp"

#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

#include "support/clock.hpp"
#include "support/lock.hpp"
#include "target/frame.hpp"

namespace tutti::runtime {
namespace {

/// After this the threads may have slept, and been woken on any core.
constexpr Seconds stays_in_place = millisecond;
constexpr Seconds spins_at_most = 30 * millisecond;

struct Team {
    int width = 0;
    pid_t last_member = 0;
    std::uint64_t disturbances = 0;
    Seconds started_at = 0;
    Seconds ended_at = 0;
    bool has_stalled = false;
};

thread_local Team team;

/// Some five times as long in a virtual machine as outside one, so it is learnt.
std::atomic<Seconds> time_to_start_a_thread = 50 * microsecond;
std::atomic<Seconds> last_team_ended_at = 0;
constexpr Seconds time_to_wake_a_team = 60 * microsecond;
/// New threads wait out the time slices of those that spin.
constexpr Seconds time_to_displace_a_team = 5 * millisecond;

using Seats = std::array<std::atomic<bool>, CPU_SETSIZE>;

bool take_seat(Seats& seats, int processor) {
    return processor < 0 || processor >= CPU_SETSIZE ||
           !seats[static_cast<std::size_t>(processor)].exchange(true);
}

void move_to_free_seat(Seats& seats) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return;
    }
    for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
        if (CPU_ISSET(processor, &allowed) && take_seat(seats, processor)) {
            cpu_set_t only;
            CPU_ZERO(&only);
            CPU_SET(processor, &only);
            sched_setaffinity(0, sizeof only, &only);
            sched_setaffinity(0, sizeof allowed, &allowed);
            return;
        }
    }
}

/// Unlike OpenMP's barrier, this lets a thread that shares our core arrive.
void meet(std::atomic<int>& arrived) {
    ++arrived;
    for (int round = 1; arrived < omp_get_num_threads(); ++round) {
        round % 32 == 0 ? static_cast<void>(sched_yield()) : cpu_relax();
    }
}

void spread(int width) {
    Seats seats{};
    std::atomic<int> seated = 0;
    std::atomic<int> settled = 0;
    std::atomic<pid_t> last_member = 0;
    take_seat(seats, sched_getcpu());
    std::atomic<Frame*>* const leading = &Frame::leading;
#pragma omp parallel num_threads(width)
    {
        Frame::leaders_frame = leading;
        const bool has_seat = omp_get_thread_num() == 0 || take_seat(seats, sched_getcpu());
        const bool is_last = omp_get_thread_num() > 0 && omp_get_thread_num() == omp_get_num_threads() - 1;
        meet(seated);
        if (!has_seat) {
            move_to_free_seat(seats);
        }
        meet(settled);
        // As every thread's last act, this shows a race detector what OpenMP's barrier guarantees.
        last_member += is_last ? gettid() : 0;
    }
    team.last_member = last_member;
}

}  // namespace

void gather_team(int width, std::uint64_t disturbances) {
    team.started_at = now();
    if (width != team.width || disturbances != team.disturbances || team.has_stalled ||
        team.started_at > team.ended_at + stays_in_place) {
        spread(width);
        if (const int started = width - std::max(team.width, 1); started >= 4) {
            const Seconds each = (now() - team.started_at) / started;
            time_to_start_a_thread =
                (time_to_start_a_thread + std::min(each, 3 * time_to_start_a_thread)) / 2;
        }
        team.width = width;
        team.disturbances = disturbances;
        team.started_at = now();
    }
}

Seconds time_to_gather(int width) {
    // A thread that is ended has to be started again.
    if (width != team.width) {
        return time_to_wake_a_team + std::abs(width - team.width) * time_to_start_a_thread;
    }
    return now() > team.ended_at + spins_at_most ? time_to_wake_a_team : 0;
}

Seconds time_to_gather_elsewhere(int width) {
    return width * time_to_start_a_thread +
           (now() < last_team_ended_at + spins_at_most ? time_to_displace_a_team : 0);
}

void team_has_run(Seconds predicted) {
    team.ended_at = now();
    last_team_ended_at.store(team.ended_at, std::memory_order_relaxed);
    team.has_stalled = team.ended_at - team.started_at > 2 * predicted + millisecond;
}

void shrink_team(int width) {
    if (team.width <= width || now() > team.ended_at + spins_at_most || omp_in_parallel() != 0) {
        return;
    }
    // A region of one thread would leave the pool as it is.
    if (width == 1) {
        return dismiss_team();
    }
    const pid_t leaving = team.last_member;
    team.width = width;
    spread(team.width);
    // The kernel gives a waking worker that thread's core only if the core is idle by then.
    const Seconds deadline = now() + 200 * microsecond;
    while (leaving != 0 && tgkill(getpid(), leaving, 0) == 0 && now() < deadline) {
    }
}

void dismiss_team() {
    omp_pause_resource_all(omp_pause_soft);
    team = {};
}

}  // namespace tutti::runtime
