#include "compose/toolchain.hpp"

namespace tutti::tool {
namespace {

// The nvcc on PATH may be a script, or a link to ccache, far from its toolkit. Asking it takes several times
// as long as the rest of a compose, so that is spared where the toolkit's headers lie next to it.
std::optional<Path> find_cuda_toolkit() {
    const std::optional<Path> nvcc = find_program("nvcc");
    if (!nvcc) {
        return std::nullopt;
    }
    const Path program = std::filesystem::canonical(*nvcc);
    Path around = program.parent_path().parent_path();
    if (program.filename() == "nvcc" && std::filesystem::exists(around / "include/cuda_runtime.h")) {
        return around;
    }
    constexpr std::string_view setting = "#$ TOP=";
    const std::string dry_run = printed_by({*nvcc, "--dryrun", "-E", "-x", "cu", "/dev/null"});
    for (const std::string_view line : lines_of(dry_run)) {
        if (line.starts_with(setting)) {
            return settled(line.substr(setting.size()));
        }
    }
    // A distribution's nvcc names no folder of its own.
    return "/usr";
}

void add_cuda(Toolchain& toolchain) {
    toolchain.cuda_toolkit = find_cuda_toolkit();
    if (!toolchain.cuda_toolkit) {
        // Otherwise starpu.h would include the toolkit's headers.
        toolchain.compile_flags.emplace_back("-DSTARPU_DONT_INCLUDE_CUDA_HEADERS");
        return;
    }
    const Path& toolkit = *toolchain.cuda_toolkit;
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
