// What each subcommand does. Each returns the exit status; main.cpp alone knows the command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ir/options.hpp"

namespace tutti::tool {

constexpr int exit_done = 0;
constexpr int exit_fault = 1;
constexpr int exit_wrong_call = 2;

int compose(const std::string& main_descriptor, const std::string& folder, bool builds,
            const Options& options);
int check(const std::vector<std::string>& descriptors, const Options& options);

/// Does not return once the trainer has been built: the trainer takes over this process.
int train(const std::string& main_descriptor, const std::string& folder, std::optional<double> budget_seconds,
          const Options& options);

}  // namespace tutti::tool
