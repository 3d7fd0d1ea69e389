// What each subcommand does. Each returns the exit status; none knows the command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compose/plan.hpp"

namespace tutti::tool {

constexpr int exit_done = 0;
constexpr int exit_fault = 1;
constexpr int exit_wrong_call = 2;

int compose(const std::string& main_descriptor, const std::string& folder, bool builds,
            const Options& options);
int check(const std::vector<std::string>& descriptors, const Options& options);

/// What compose would make of a program. Empty once faults have been printed.
std::optional<Plan> plan_of(const std::string& main_descriptor, const Options& options);

/// What `train` and `verify` are told.
struct Examining {
    bool verifies = false;
    std::optional<double> budget_seconds;
    std::optional<double> time_limit_seconds;
    Words only;  ///< interfaces
};

/// Over the declared ranges. Unless there is work left after it, the trainer takes over this process.
int examine(const std::string& main_descriptor, const std::string& folder, const Examining& examining,
            const Options& options);
/// On a program's own calls.
int examine(const Words& command, const Examining& examining);

}  // namespace tutti::tool
