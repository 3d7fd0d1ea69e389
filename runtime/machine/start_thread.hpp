#pragma once

#include <sched.h>

#include <functional>

namespace tutti::runtime {

/// Runs `start` on the given processors, and passes on what it throws. Starting changes a thread's affinity
/// and its current GPU, so where possible it gets a thread of its own.
void run_start(const cpu_set_t& allowed, bool may_use_cuda, const std::function<void()>& start);

}  // namespace tutti::runtime
