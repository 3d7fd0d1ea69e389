// The regions' file as text: how a program has used the arrays of its regions.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace tutti::runtime {

struct StayRecord {
    std::uint32_t uses = 0;
    std::uint32_t uses_before = 0;
    bool was_on_device = false;
    std::uint64_t uses_in_this_run = 0;  ///< not saved
};

/// By name, and then by the octave of the array's size.
using StayRecords = std::map<std::string, std::map<int, StayRecord>>;

/// Records only ever hint, so a damaged text gives none.
StayRecords parse_stays(const std::string& text);
std::string render(const StayRecords& records);

}  // namespace tutti::runtime
