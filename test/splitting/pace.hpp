// How long `toil` and `sweep` pretend to take.
#pragma once

#include <atomic>

inline std::atomic<double> host_seconds_per_cost = 0;
inline std::atomic<double> device_seconds_per_cost = 0;
/// That part fails, if it is not negative.
inline std::atomic<int> failing_weight = -1;
