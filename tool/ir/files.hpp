// What a file's suffix says of it.
#pragma once

#include "ir/component.hpp"

namespace tutti::tool {

inline bool is_compilable(const Path& file) {
    return contains({".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".CPP", ".cu"}, file.extension().string());
}

inline bool is_header(const Path& file) {
    return contains({".h", ".hh", ".hpp", ".hxx", ".H", ".HPP", ".cuh"}, file.extension().string());
}

inline bool holds_kernels(const Path& file) {
    return file.extension() == ".cl";
}

inline bool is_fortran(const Path& file) {
    return contains({".f", ".for", ".ftn", ".fpp", ".f90", ".f95", ".f03", ".f08"},
                    lower_case(file.extension().string()));
}

/// Anything else is taken for a descriptor.
inline bool is_code(const Path& file) {
    return is_compilable(file) || is_header(file) || holds_kernels(file) || is_fortran(file);
}

/// A remedy is worded for a pragma or for a descriptor.
inline bool is_in_code(const Location& where) {
    return where.source && is_code(where.source->name);
}

/// A ".h" file may be C as well.
inline Language language_by_suffix(const Path& file) {
    const Path suffix = file.extension();
    return suffix == ".c"                        ? Language::c
           : suffix == ".cu" || suffix == ".cuh" ? Language::cuda
                                                 : Language::cxx;
}

inline const char* suffix_of(Language language) {
    return language == Language::c ? ".c" : language == Language::cxx ? ".cpp" : ".cu";
}

}  // namespace tutti::tool
