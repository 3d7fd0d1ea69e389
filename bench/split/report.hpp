#pragma once

#include "contest.hpp"

/// Prints the times, the ratios beside their targets, the rates, and the sweep.
void report(const Workload& workload, const Outcome& outcome);
