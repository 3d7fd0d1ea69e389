// How a program has used the arrays of its regions before, in this run or an earlier one.
//
// A loop of calls that block cannot be looked ahead into, so by regret alone each region would first lose as
// much as moving its data costs. What the same region did last time says at once whether the move will pay.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "data/storage.hpp"

namespace tutti::runtime {

/// Needs the monitor's lock. It only ever hints, so a file that cannot be read or written is no fault.
class Stays {
public:
    /// With an empty folder, nothing is kept between runs.
    explicit Stays(const std::filesystem::path& folder);

    /// At an array's first use in a region. `name` says which operand of which interface that is.
    void begin(Storage& storage, std::string name);
    void end(Storage& storage);

    void save();

private:
    struct Record {
        std::uint32_t uses = 0;
        std::uint32_t uses_before = 0;
        bool was_on_device = false;
        std::uint64_t uses_in_this_run = 0;
    };
    /// By name, and then by the octave of the array's size.
    using Records = std::map<std::string, std::map<int, Record>>;

    Records read() const;
    Records& records();

    std::filesystem::path file_;
    std::optional<Records> records_;
    std::set<std::pair<std::string, int>> changed_;
};

}  // namespace tutti::runtime
