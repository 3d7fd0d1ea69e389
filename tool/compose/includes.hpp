// Follows #include lines through a project's own files. Conditions are not evaluated: every branch counts.
#pragma once

#include "compose/plan.hpp"

namespace tutti::tool {

/// Where a header is looked for, if it is not beside its includer.
struct IncludePath {
    Path output;  ///< the makefile puts this on the path of quoted names only
    Words folders;
    std::string flags = {};  ///< the compiler's, which may name further folders, headers and macros
};

/// `source`, then each header that it reaches. Generated files and the system's headers are left out.
std::vector<ProjectFile> project_files(const Path& source, const IncludePath& path);

/// The text of kernel files with their project headers pasted in, since a running program has no files.
std::string with_headers_inlined(const std::vector<Path>& kernels, const IncludePath& path);

}  // namespace tutti::tool
