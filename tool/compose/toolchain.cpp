#include "compose/toolchain.hpp"

namespace tutti::tool {
namespace {

void add_cuda(Toolchain& toolchain) {
    const std::optional<Path> nvcc = find_program("nvcc");
    if (!nvcc) {
        // Otherwise starpu.h would include the toolkit's headers.
        toolchain.compile_flags.emplace_back("-DSTARPU_DONT_INCLUDE_CUDA_HEADERS");
        return;
    }
    const Path toolkit = std::filesystem::canonical(*nvcc).parent_path().parent_path();
    toolchain.cuda_toolkit = toolkit;
    // A distribution's toolkit lies where compilers look anyway.
    if (toolkit != "/usr") {
        // As ordinary headers, those that starpu.h includes fill a C compile with warnings.
        append(toolchain.compile_flags, {"-isystem", toolkit / "include"});
        toolchain.library_folders.push_back(toolkit /
                                            (std::filesystem::exists(toolkit / "lib64") ? "lib64" : "lib"));
    }
}

void add_starpu(Toolchain& toolchain) {
    for (const std::string_view flag : lines_of(starpu_build.compile_flags)) {
        add_once(toolchain.compile_flags, std::string(flag));
    }
    for (const std::string_view flag : lines_of(starpu_build.link_flags)) {
        if (flag.starts_with("-L")) {
            add_once(toolchain.library_folders, std::string(flag.substr(2)));
        } else {
            toolchain.libraries.emplace_back(flag);
        }
    }
}

}  // namespace

Toolchain find_toolchain() {
    Toolchain toolchain;
    toolchain.executable = own_executable();
    toolchain.prefix = toolchain.executable.parent_path().parent_path();
    toolchain.has_cuda = starpu_build.has_cuda;
    toolchain.has_opencl = starpu_build.has_opencl;
    toolchain.inspector = find_program(toolchain.prefix / "libexec/tutti/tutti-clang");

    // Ours come first, because a bundle keeps its own StarPU under the prefix.
    toolchain.compile_flags = {"-I" + (toolchain.prefix / "include").string(),
                               "-DCL_TARGET_OPENCL_VERSION=120"};
    toolchain.library_folders = {toolchain.prefix / "lib"};
    toolchain.libraries = {"-ltutti"};
    add_cuda(toolchain);
    add_starpu(toolchain);
    add_once(toolchain.libraries, "-lm");
    return toolchain;
}

}  // namespace tutti::tool
