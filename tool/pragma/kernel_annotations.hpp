// Pragmas in an OpenCL file, each of which makes a variant of the kernel that follows it.
#pragma once

#include "pragma/annotations.hpp"

namespace tutti::tool {

void read_kernel_annotations(const Path& file, Annotations& annotations, Diagnostics& diagnostics);

}  // namespace tutti::tool
