// A micro-benchmark, as the processor's and the devices' sets hand it to `tutti probe`.
#pragma once

#include <functional>
#include <map>
#include <string>

#include "probe/table.hpp"

namespace tutti::runtime {

/// A quick probe runs only the essential benchmarks, and of those only the rows that rates come from.
enum class Depth { quick, full };

struct Findings {
    Table table;                          ///< comes with its group, name and title
    std::map<std::string, double> rates;  ///< for the platform description, as in {"triad_gb_s", 21.5}
};

struct Benchmark {
    std::string group;
    std::string name;
    std::string title;
    bool is_essential = false;  ///< it gives rates
    /// Throws std::runtime_error on a fault, a wrong result of its kernels included.
    std::function<void(Findings&)> measure;
};

}  // namespace tutti::runtime
