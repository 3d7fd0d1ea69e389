// Each of these fills one table, and may add rates. cpu.cpp names them.
#pragma once

#include "probe/cpu/workbench.hpp"

namespace tutti::runtime::cpu {

void measure_instruction_latency(Workbench& bench, Findings& findings);
void measure_arithmetic_rate(Workbench& bench, Findings& findings);

void measure_latency_by_size(Workbench& bench, Findings& findings);
void measure_latency_by_stride(Workbench& bench, Findings& findings);

void measure_sharing(Workbench& bench, Findings& findings);

void measure_cache_bandwidth(Workbench& bench, Findings& findings);
void measure_memory_bandwidth(Workbench& bench, Findings& findings);
void measure_run_bandwidth(Workbench& bench, Findings& findings);

void measure_random_access(Workbench& bench, Findings& findings);
void measure_atomic_rate(Workbench& bench, Findings& findings);
void measure_team_launch(Workbench& bench, Findings& findings);

}  // namespace tutti::runtime::cpu
