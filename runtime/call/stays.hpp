// How a program has used the arrays of its regions before, in this run or an earlier one.
//
// A loop of calls that block cannot be looked ahead into, so by regret alone each region would first lose as
// much as moving its data costs. What the same region did last time says at once whether the move will pay.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "data/storage.hpp"
#include "perfmodel/stays_file.hpp"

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
    StayRecords read() const;
    StayRecords& records();

    std::filesystem::path file_;
    std::optional<StayRecords> records_;
    std::set<std::pair<std::string, int>> changed_;
};

}  // namespace tutti::runtime
