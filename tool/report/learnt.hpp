// What the store knows of one machine, arranged for a report.
#pragma once

#include "models/collection.hpp"
#include "models/table.hpp"
#include "probe/description.hpp"
#include "report/trace.hpp"

namespace tutti::tool::report {

/// The run times of one component's variants, for one value of its categories.
struct Comparison {
    std::string category;
    Table table;
    std::size_t points = 0;
};

struct LearntComponent {
    std::vector<Comparison> comparisons;        ///< the one with most points first
    std::map<std::string, std::string> faults;  ///< in training, by variant
};

struct Learnt {
    std::string machine;
    std::string store;  ///< its folder, for messages
    Words other_machines;
    std::map<std::string, LearntComponent> components;
    std::optional<Table> copies;
    std::optional<runtime::Description> platform;
    Words troubles;  ///< with files that cannot be used
};

/// From one machine's files.
Learnt learnt_from(const Collection& collection);

/// For the named machine, which must be in the store; or else for the trace's, or this one.
Learnt read_learnt(const std::string& machine, const std::optional<Trace>& trace);

}  // namespace tutti::tool::report
