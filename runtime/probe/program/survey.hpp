// Finds the machine's parts, and runs each one's benchmarks.
#pragma once

#include "probe/description.hpp"
#include "probe/measure/benchmark.hpp"

namespace tutti::runtime {

struct Request {
    Depth depth = Depth::quick;
    std::vector<std::string> kinds;   ///< empty for all
    std::vector<std::string> groups;  ///< likewise
    bool prints_tables = true;
};

struct Survey {
    Description description;
    std::size_t tables = 0;
    /// Kinds whose driver failed even to list its devices.
    std::vector<std::string> unlisted_kinds;
};

/// Prints tables and progress as they come, and reports what is missing or fails.
Survey survey_machine(const Request& request);

}  // namespace tutti::runtime
