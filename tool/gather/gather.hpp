// The files that a command names, to one application: descriptors and annotated sources, in any mixture.
#pragma once

#include "gather/scan.hpp"

namespace tutti::tool {

/// A plan with nothing but its options, its toolchain and its folder.
Plan empty_plan(const Options& options, const Path& folder);

/// Fills in the plan's application. `files` gains what is worth keeping for the next time.
void gather(const std::vector<Path>& named, bool wants_program, Need need, Plan& plan, Files& files,
            Diagnostics& diagnostics);

/// A source that a command names, with the build's flags.
Source listed_source(const Path& file, const BuildFlags& build);

}  // namespace tutti::tool
