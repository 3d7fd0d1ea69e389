// The modules in kernels/, as the build puts them into the program.
#pragma once

#include <map>
#include <string_view>

namespace tutti::runtime::devices {

/// By the file's stem.
using Embedded = std::map<std::string_view, std::string_view>;

Embedded opencl_sources();
Embedded cuda_binaries();

}  // namespace tutti::runtime::devices
