// Follows #include lines through a project's own files. Conditions are not evaluated: every branch counts.
#pragma once

#include "compose/plan.hpp"

namespace tutti::tool {

/// `source`, then each header that it reaches, beside its includer or in `folders`. Generated files and
/// the system's headers are left out.
std::vector<ProjectFile> project_files(const Path& source, const Words& folders);

/// The text of a kernel file with its project headers pasted in, since a running program has no files.
std::string with_headers_inlined(const Path& kernel, const Words& folders);

}  // namespace tutti::tool
