// What the command line says about a composition.
#pragma once

#include <memory>

#include "ir/component.hpp"
#include "probe/description.hpp"

namespace tutti::tool {

/// Components that become one object, for a CMake target or another build to link.
struct LibraryOptions {
    std::string name;
    std::string object_folder;  ///< tells the target's entries in the compilation database from others
    std::string cuda_compiler;  ///< if the project names one
    std::string cuda_flags;     ///< for a project that has not enabled CUDA
    std::string launcher;
    bool is_for_debugging = false;
    bool has_fortran = false;  ///< whether the project has enabled it
    bool is_for_cmake = true;  ///< which knows where the runtime and the headers are
};

struct Options {
    std::vector<Path> repositories;  ///< searched for required interfaces, before the installed library
    Words disabled_variants;         ///< in lower case
    Words disabled_files;            ///< in lower case, without ".xml"
    std::vector<Target> disabled_targets;
    std::string header_extension = "h";
    int verbosity = 0;
    bool is_checking = true;  ///< unless only the variants' fingerprints are wanted
    Path models;              ///< to build into the program: a folder or an export; or empty
    bool drops_losers = false;
    Path platform_file;
    std::shared_ptr<const runtime::Description> platform;  ///< from that file; null leaves all to the run
    Path database;      ///< a compile_commands.json; or empty, to look for one
    std::string flags;  ///< for the sources that are named
    std::optional<LibraryOptions> library;
};

inline std::string name_of(Target target) {
    return target == Target::cpu      ? "cpu"
           : target == Target::openmp ? "openmp"
           : target == Target::cuda   ? "cuda"
                                      : "opencl";
}

/// Case is ignored.
inline std::optional<Target> target_named(std::string_view name) {
    for (const Target target : {Target::cpu, Target::openmp, Target::cuda, Target::opencl}) {
        if (name_of(target) == lower_case(name)) {
            return target;
        }
    }
    return std::nullopt;
}

}  // namespace tutti::tool
