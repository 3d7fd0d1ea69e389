// How many threads a host variant is given, and what becomes of one that takes more.
// All of it but own_thread_count() needs the monitor's lock.
#pragma once

#include "call/call.hpp"

namespace tutti::runtime {

/// What the program has set on this thread with omp_set_num_threads(); zero if it has kept the default.
int own_thread_count();

TeamWish team_wish(const Call& call, const Candidate& candidate);

/// Whether to take a census around the run that is about to start.
bool wants_census(Candidate& candidate);

/// For a variant that has run `threads` wide. Says whether the call was booked with as many as it could use;
/// if not, its time belongs in no model.
bool book_own_threads(const Call& call, int threads);

}  // namespace tutti::runtime
