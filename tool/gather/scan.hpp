// Finds the files of an application that hold pragmas, and has Clang read them.
#pragma once

#include "emit/emit.hpp"
#include "gather/build_flags.hpp"
#include "pragma/annotations.hpp"

namespace tutti::tool {

/// What a scan is for decides which files it may pass over.
enum class Need { what_can_be_built, everything, interfaces_in_reach };

struct Scan {
    Annotations annotations;
    std::set<Path> left_out;  ///< they hold only variants for a target that cannot be built here
    Words left_out_variants;  ///< in lower case, as far as the text tells
    std::vector<Written> left_out_for_devices;  ///< the interfaces that those provide
    std::set<Path> inputs;
};

/// Reads the sources of `code`, and if any of them has a pragma, the project's headers that they include.
/// `files` gains the cache of Clang's answers.
Scan scan(const Code& code, Need need, const Plan& plan, const BuildFlags& build, Files& files,
          Diagnostics& diagnostics);

/// One question, or two for a file that may be C or C++. `command` is the file's own, or its includer's.
void add_questions(const std::shared_ptr<const SourceText>& text, const Source& source, const Code& code,
                   const Plan& plan, const BuildFlags& build, std::vector<OutlineQuestion>& questions);

}  // namespace tutti::tool
