#pragma once

#include <map>
#include <string>

#include "times.hpp"
#include "turn.hpp"

using Records = std::map<std::string, Record>;

void print_record(const std::string& contender, const Record& record, const Workload& workload);

/// Of `auto` against the others that have run.
void print_ratios(const Records& records);

void print_times(const Times& times, const Graph& graph);

/// For the simulator.
void write_graph(const std::string& path, const Workload& workload, const Times& times,
                 const Records& records);
