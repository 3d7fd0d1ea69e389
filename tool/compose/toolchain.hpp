// What this installation and this machine can build with.
#pragma once

#include <optional>
#include <string_view>

#include "base/system.hpp"

namespace tutti::tool {

/// The StarPU that the runtime was built on.
struct StarpuBuild {
    const char* compile_flags;  ///< one a line
    const char* link_flags;     ///< one a line
    bool has_cuda;
    bool has_opencl;
};
extern const StarpuBuild starpu_build;

struct Toolchain {
    Path executable;
    Path prefix;
    bool has_cuda = false;
    bool has_opencl = false;
    std::optional<Path> cuda_toolkit;
    std::optional<Path> inspector;  ///< tutti-clang

    Words compile_flags;  ///< Tutti's, then the CUDA toolkit's, then StarPU's
    Words library_folders;
    Words libraries;
};

Toolchain find_toolchain();

}  // namespace tutti::tool
