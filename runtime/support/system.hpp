// What the operating system says of this machine.
#pragma once

#include <unistd.h>

#include <cstddef>
#include <fstream>
#include <string>
#include <vector>

namespace tutti::runtime {

inline std::size_t physical_memory_bytes() {
    return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

/// Lines of the form "field : value".
inline std::vector<std::string> first_processor_description() {
    std::ifstream all("/proc/cpuinfo");
    std::vector<std::string> lines;
    for (std::string line; std::getline(all, line) && !line.empty();) {
        lines.push_back(line);
    }
    return lines;
}

}  // namespace tutti::runtime
