// The points that training has been to, so that it can go on where it stopped. Losing it costs only time.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "tune/planner.hpp"

namespace tutti::runtime {

struct Journal {
    /// Stands for the ranges, the variants' code and the devices. If one has changed, so have the findings.
    std::string setting;
    std::map<std::string, std::size_t> cells;  ///< by variant, of the models that it relies on
    std::vector<Sighting> sightings;

    /// An empty one, if there is none that can be read.
    static Journal load(const std::filesystem::path& path);
    void save(const std::filesystem::path& path) const;
};

}  // namespace tutti::runtime
