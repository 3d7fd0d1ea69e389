// What the command line says about a composition.
#pragma once

#include "ir/component.hpp"

namespace tutti::tool {

struct Options {
    std::vector<Path> repositories;  ///< searched for required interfaces, before the installed library
    Words disabled_variants;         ///< in lower case
    Words disabled_files;            ///< in lower case, without ".xml"
    std::vector<Target> disabled_targets;
    std::string header_extension = "h";
    int verbosity = 0;
    Path models;  ///< to build into the program: a folder or an export; or empty
    bool drops_losers = false;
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
