// The five groups of Yan, Shi, Wang and Yang (J Supercomput 69(2), 2014). devices.cpp names the benchmarks.
#pragma once

#include <algorithm>

#include "probe/device/session.hpp"

namespace tutti::runtime::devices {

// mathematics
void measure_peak_arithmetic(Session& session, Findings& findings);
void measure_int_operations(Session& session, Findings& findings);
void measure_float_operations(Session& session, Findings& findings);
void measure_double_operations(Session& session, Findings& findings);

// bus
void measure_startup(Session& session, Findings& findings);
void measure_copy_latency(Session& session, Findings& findings);
void measure_copy_bandwidth(Session& session, Findings& findings);

// memory
void measure_global_bandwidth(Session& session, Findings& findings);
void measure_global_patterns(Session& session, Findings& findings);
void measure_memory_kinds(Session& session, Findings& findings);
void measure_bank_conflicts(Session& session, Findings& findings);

// synchronisation
void measure_divergence(Session& session, Findings& findings);
void measure_barriers(Session& session, Findings& findings);
void measure_atomics(Session& session, Findings& findings);

// scalability
void measure_empty_launch(Session& session, Findings& findings);
void measure_group_size_arithmetic(Session& session, Findings& findings);
void measure_group_size_bandwidth(Session& session, Findings& findings);
void measure_group_count(Session& session, Findings& findings);

/// Makes the highest median of a column a rate, unless the column is empty.
inline void keep_best(Findings& findings, std::size_t column, const std::string& rate) {
    for (const Table::Row& row : findings.table.rows) {
        if (const std::optional<Figure>& figure = row.figures[column]) {
            findings.rates[rate] = std::max(findings.rates[rate], figure->median);
        }
    }
}

}  // namespace tutti::runtime::devices
