// The calling thread's pool of OpenMP threads, between its parallel regions.
//
// Those threads spin for milliseconds after a region. Whoever shares a core with one of them, be it a worker
// of ours or another of the team, waits out whole time slices: a region of 4 µs then takes 8,000, and the
// kernel can take many such regions to part them.
//
// A region that is narrower than the pool ends the other threads. On the application's own thread, that would
// lose their `threadprivate` values and any affinity that it has given them, so such a pool keeps its width.
#pragma once

#include <sched.h>

#include <cstdint>

#include "support/seconds.hpp"

namespace tutti::runtime {

bool openmp_binds_threads();

/// At the runtime's start: where teams belong, and how wide one can be with a processor for each thread.
void set_team_processors(const cpu_set_t& allowed, int count);

/// Called by a device's worker when it takes a job, so that a team that is narrow enough keeps off its core.
void note_seat_of_device(unsigned device);

/// This thread is Tutti's own, and so is its pool.
void claim_pool_for_worker();

/// False where gather_team() is known to be.
bool may_lead_team(int width);

/// Before a threaded variant: if its threads may have been moved, wakes them and gives each a core of its
/// own. No thread's affinity is left changed. `disturbances` counts the times that workers were woken.
/// False if this thread's pool must not have that width, or has too few processors; never on a worker.
bool gather_team(int width, std::uint64_t disturbances);

/// What gather_team() would take on this thread. Starting a thread takes as long as many parallel regions.
Seconds time_to_gather(int width);
/// The same on a worker that has no team, while this or another thread's may still be spinning.
Seconds time_to_gather_elsewhere(int width);

/// After a region that ran on the pool without being gathered.
void note_team_width(int width);

/// After a threaded variant.
void team_has_run(Seconds predicted);

/// Before a worker is woken: ends the threads beyond `width`, if they are still spinning.
void shrink_team(int width);

/// Ends all of them. OpenMP stops spinning while its threads outnumber the cores, sleeping ones included.
void dismiss_team();

}  // namespace tutti::runtime
