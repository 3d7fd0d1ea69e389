// The stages from the files that a command names to the files that it writes, for every subcommand that needs
// them.
#pragma once

#include <cstdio>

#include "gather/gather.hpp"

namespace tutti::tool {

/// Prints what has been reported, also when an exception passes.
class PrintedDiagnostics : public Diagnostics {
public:
    PrintedDiagnostics() = default;
    PrintedDiagnostics(const PrintedDiagnostics&) = delete;
    PrintedDiagnostics& operator=(const PrintedDiagnostics&) = delete;
    ~PrintedDiagnostics() { std::fputs(take().c_str(), stderr); }
};

/// Runs every stage after gathering that needs no disk to write to. `files` are whole only if nothing was
/// reported as an error.
void translate(Plan& plan, Files& files, Diagnostics& diagnostics);

/// Empty once faults have been printed; then nothing has been written.
std::optional<Plan> compose_into(const Path& folder, const Words& named, const Options& options);

/// `arguments` are goals, and values for variables.
bool make(const Path& folder, const Words& arguments);

Path output_folder(const std::string& name);
std::vector<Path> paths_of(const Words& names);

}  // namespace tutti::tool
