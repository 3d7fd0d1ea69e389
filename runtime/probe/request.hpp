// What `tutti probe` may be asked for. `tutti` checks the call, and hands it to the program that measures.
#pragma once

#include <array>
#include <string_view>

namespace tutti::runtime {

inline constexpr std::array<std::string_view, 3> probe_kinds = {"cpu", "cuda", "opencl"};

/// The processor's, and then the devices'.
inline constexpr std::array<std::string_view, 10> probe_groups = {
    "arithmetic",  "latency", "sharing", "bandwidth",       "patterns",
    "mathematics", "bus",     "memory",  "synchronisation", "scalability"};

}  // namespace tutti::runtime
