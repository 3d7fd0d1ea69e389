#pragma once

#include <array>
#include <string_view>

namespace tutti::runtime {

/// As TUTTI_SCHED has them; the default comes first.
constexpr auto strategy_names =
    std::to_array<std::string_view>({"auto", "fcfs", "heft", "pats", "padas", "pams"});

}  // namespace tutti::runtime
