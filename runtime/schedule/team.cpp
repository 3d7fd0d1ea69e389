#include "schedule/team.hpp"

#include <omp.h>
#include <sched.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <span>

#include "schedule/thread_variables.hpp"
#include "support/clock.hpp"
#include "support/lock.hpp"
#include "target/frame.hpp"
#include "target/team_size.hpp"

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
    bool was_inspected = false;  ///< at the application's width
};

enum class Pool : unsigned char {
    ordinary,
    workers,
    holds_state,  ///< that the application would miss
    confined,     ///< to fewer processors than it has threads
};

thread_local Team team;
thread_local Pool pool = Pool::ordinary;

// Set while no call runs.
cpu_set_t team_processors;
int widest_seated_team = 0;

/// Some five times as long in a virtual machine as outside one, so it is learnt.
std::atomic<Seconds> time_to_start_a_thread = 50 * microsecond;
std::atomic<Seconds> last_team_ended_at = 0;
constexpr Seconds time_to_wake_a_team = 60 * microsecond;
/// New threads wait out the time slices of those that spin.
constexpr Seconds time_to_displace_a_team = 5 * millisecond;

using Seats = std::array<std::atomic<bool>, CPU_SETSIZE>;

/// Each is one more than the number of a processor, or zero.
std::array<std::atomic<int>, 16> seats_of_devices{};

bool take_seat(Seats& seats, int processor) {
    return processor < 0 || processor >= CPU_SETSIZE ||
           !seats[static_cast<std::size_t>(processor)].exchange(true);
}

bool move_to_free_seat(Seats& seats) {
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) {
        return true;
    }
    for (int processor = 0; processor < CPU_SETSIZE; ++processor) {
        if (CPU_ISSET(processor, &allowed) && take_seat(seats, processor)) {
            cpu_set_t only;
            CPU_ZERO(&only);
            CPU_SET(processor, &only);
            sched_setaffinity(0, sizeof only, &only);
            sched_setaffinity(0, sizeof allowed, &allowed);
            return true;
        }
    }
    return false;
}

/// Unlike OpenMP's barrier, this lets a thread that shares our core arrive.
void meet(std::atomic<int>& arrived) {
    ++arrived;
    for (int round = 1; arrived < omp_get_num_threads(); ++round) {
        round % 32 == 0 ? static_cast<void>(sched_yield()) : cpu_relax();
    }
}

/// Says whether each thread has a processor of its own.
bool spread(int width) {
    Seats seats{};
    for (std::size_t processor = 0; processor < seats.size(); ++processor) {
        seats[processor].store(!CPU_ISSET(processor, &team_processors), std::memory_order_relaxed);
    }
    const auto spare_seats = static_cast<std::size_t>(std::max(widest_seated_team - width, 0));
    for (const std::atomic<int>& seat :
         std::span(seats_of_devices)
             .first(openmp_binds_threads() ? 0 : std::min(spare_seats, seats_of_devices.size()))) {
        take_seat(seats, seat - 1);
    }
    std::atomic<int> seated = 0;
    std::atomic<int> settled = 0;
    std::atomic<bool> all_have_seats = true;
    std::atomic<pid_t> last_member = 0;
    // Among threads that cannot move, a worker is the one that can.
    const bool leader_floats = pool == Pool::workers && openmp_binds_threads();
    const bool leader_has_seat = !leader_floats && take_seat(seats, sched_getcpu());
    std::atomic<Frame*>* const leading = &Frame::leading;
    const ExactTeams exact;
#pragma omp parallel num_threads(width)
    {
        Frame::leaders_frame = leading;
        const bool has_seat = omp_get_thread_num() == 0 ? leader_has_seat : take_seat(seats, sched_getcpu());
        const bool is_last = omp_get_thread_num() > 0 && omp_get_thread_num() == omp_get_num_threads() - 1;
        meet(seated);
        if (!has_seat && !move_to_free_seat(seats)) {
            all_have_seats = false;
        }
        meet(settled);
        // As every thread's last act, this shows a race detector what OpenMP's barrier guarantees.
        last_member += is_last ? gettid() : 0;
    }
    team.last_member = last_member;
    // OpenMP has bound it to the first place, where its later, sequential jobs would crowd the main thread.
    if (leader_floats) {
        sched_setaffinity(0, sizeof team_processors, &team_processors);
    }
    return all_have_seats || width > widest_seated_team;
}

/// Asks the pool's threads whether new ones would be as good.
bool pool_holds_state(int width) {
    cpu_set_t of_leader{};
    sched_getaffinity(0, sizeof of_leader, &of_leader);
    const bool has_variables = program_has_thread_variables();
    std::atomic<int> arrived = 0;
    std::atomic<int> holders = 0;
    const ExactTeams exact;
#pragma omp parallel num_threads(width)
    {
        cpu_set_t own{};
        sched_getaffinity(0, sizeof own, &own);
        const bool is_pinned = !openmp_binds_threads() && !CPU_EQUAL(&own, &of_leader);
        const bool holds =
            omp_get_thread_num() > 0 && (is_pinned || (has_variables && this_thread_has_set_variables()));
        meet(arrived);
        holders += holds ? 1 : 0;
    }
    team.width = width;
    return holders > 0;
}

/// Whether threads beyond `width` may be ended.
bool may_narrow_to(int width) {
    // The application may have widened the pool unseen. Starting its threads only to look at them is slow, so
    // that is repeated only where it could have put values there.
    const bool knows_width = team.was_inspected && !program_has_thread_variables();
    const int widest = std::max(team.width, knows_width ? 0 : omp_get_max_threads());
    if (pool == Pool::ordinary && width < widest) {
        team.was_inspected = true;
        pool = pool_holds_state(widest) ? Pool::holds_state : pool;
    }
    return pool != Pool::holds_state || width >= omp_get_max_threads();
}

}  // namespace

bool openmp_binds_threads() {
    return omp_get_proc_bind() != omp_proc_bind_false;
}

void set_team_processors(const cpu_set_t& allowed, int count) {
    team_processors = allowed;
    widest_seated_team = count;
}

void note_seat_of_device(unsigned device) {
    seats_of_devices[device % seats_of_devices.size()].store(sched_getcpu() + 1, std::memory_order_relaxed);
}

void claim_pool_for_worker() {
    pool = Pool::workers;
}

bool may_lead_team(int width) {
    if (pool == Pool::workers) {
        return true;
    }
    // Inside a region that is not active, each team would start its threads anew.
    if (omp_get_level() > 0) {
        return false;
    }
    // OpenMP would bind this thread to the main thread's place, for good.
    if (pool == Pool::ordinary && openmp_binds_threads() && gettid() != getpid()) {
        pool = Pool::confined;
    }
    return pool != Pool::confined &&
           (width >= omp_get_max_threads() || (pool == Pool::ordinary && !program_has_thread_variables()));
}

bool gather_team(int width, std::uint64_t disturbances) {
    if (!may_lead_team(width) || !may_narrow_to(width)) {
        return false;
    }
    team.started_at = now();
    if (width != team.width || disturbances != team.disturbances || team.has_stalled ||
        team.started_at > team.ended_at + stays_in_place) {
        if (!spread(width) && pool != Pool::workers) {
            pool = Pool::confined;
        }
        if (const int started = width - std::max(team.width, 1); started >= 4) {
            const Seconds each = (now() - team.started_at) / started;
            time_to_start_a_thread =
                (time_to_start_a_thread + std::min(each, 3 * time_to_start_a_thread)) / 2;
        }
        team.width = width;
        team.disturbances = disturbances;
        team.started_at = now();
    }
    return pool != Pool::confined;
}

void note_team_width(int width) {
    team.width = width;
    team.has_stalled = true;
    team.ended_at = now();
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
    if (team.width <= width || now() > team.ended_at + spins_at_most || omp_get_level() > 0 ||
        pool == Pool::confined || !may_narrow_to(width)) {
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
