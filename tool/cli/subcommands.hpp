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

/// The files are descriptors and sources, in any mixture.
int compose(const Words& files, const std::string& folder, bool builds, const Options& options);
/// Descriptors alone are checked one by one.
int check(const Words& files, const Options& options);

/// What compose would make of them. Empty once faults have been printed.
std::optional<Plan> plan_of(const Words& named, bool wants_program, const Options& options);

/// The folder "-" is the standard output.
int describe(const Words& files, const std::string& folder, const Options& options);
/// With no `functions` named, it takes all that the headers declare.
int scaffold(const Words& headers, const Words& functions, const std::string& folder, const Options& options);
/// `components` describe interfaces that the file's own headers do not.
int rewrite(const std::string& file, const Words& components, bool is_in_place, const Options& options);

/// The trace and the machine may be empty. The page "-" is the standard output.
int write_report(const std::string& trace, const std::string& page, const std::string& machine);

/// The step of tutti_add_components: composes, makes the library's object or the trainer's, and writes a
/// depfile.
int build_for_cmake(const Words& files, const std::string& folder, bool is_trainer, const Options& options);

/// What `train` and `verify` are told.
struct Examining {
    bool verifies = false;
    std::optional<double> budget_seconds;
    std::optional<double> time_limit_seconds;
    Words only;  ///< interfaces
};

/// Over the declared ranges. Unless there is work left after it, the trainer takes over this process.
int examine(const Words& files, const std::string& folder, const Examining& examining,
            const Options& options);
/// Likewise for the components of a CMake build: those of the named targets or files, or else all.
int examine_cmake_build(const Words& named, const std::string& folder, const Examining& examining);
bool is_cmake_build(const std::string& folder);
Words trainer_options(const Examining& examining);
/// On a program's own calls.
int examine(const Words& command, const Examining& examining);

}  // namespace tutti::tool
