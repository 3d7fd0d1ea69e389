// What the library's OpenCL variants share.
#pragma once

#include <array>
#include <cstddef>
#include <stdexcept>
#include <string>

#include "tutti/opencl.hpp"

namespace tutti::library {

inline void check_opencl(cl_int status, const char* subject) {
    if (status != CL_SUCCESS) {
        throw std::runtime_error("OpenCL error " + std::to_string(status) + " in " + subject);
    }
}

struct Grid {
    std::array<std::size_t, 2> groups;
    std::array<std::size_t, 2> items_in_group;
};

inline Grid line_of(std::size_t groups, std::size_t items_in_group) {
    return {{groups, 1}, {items_in_group, 1}};
}

/// The library's kernels share out their work by groups, so it counts those.
template <class... Arguments>
void enqueue(const char* name, const Grid& grid, const Arguments&... arguments) {
    const auto [across, down] = grid.items_in_group;
    opencl_launch(name, {grid.groups[0] * across, grid.groups[1] * down}, {across, down}, arguments...);
}

}  // namespace tutti::library
