// Launches a kernel of an OpenCL variant, from C++11.
//
//     float* sums = tutti::scratch<float>(groups);
//     tutti::opencl_launch("add_groups", n, BLOCK, n, x, tutti::local<float>(BLOCK), sums);
//     tutti::opencl_launch("transpose", {cols, rows}, {16, 16}, rows, cols, a, b);
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "tutti/error.hpp"
#include "tutti/opencl.h"

namespace tutti {

/// One to three counts, of any integer types. For a group, `{}` lets the driver choose.
struct LaunchSizes {
    LaunchSizes() = default;

    template <class... Counts, class = typename std::enable_if<sizeof...(Counts) <= 3>::type>
    LaunchSizes(Counts... given)
        : dimensions(sizeof...(Counts)), counts{static_cast<std::int64_t>(given)...} {}

    unsigned dimensions = 0;
    std::int64_t counts[3] = {};
};

struct LocalMemory {
    std::size_t bytes;
};

/// For a kernel's `__local T*`: this many elements in each group.
template <class T>
LocalMemory local(std::size_t count) {
    return {count * sizeof(T)};
}

namespace detail {

inline tutti_kernel_argument kernel_argument(LocalMemory memory) {
    return tutti_kernel_local(memory.bytes);
}

inline tutti_kernel_argument kernel_argument(std::nullptr_t /*none*/) {
    return tutti_kernel_buffer(nullptr);
}

template <class Element>
tutti_kernel_argument kernel_argument(Element* buffer) {
    return tutti_kernel_buffer(buffer);
}

template <class Value, class = typename std::enable_if<!std::is_pointer<Value>::value>::type>
tutti_kernel_argument kernel_argument(const Value& value) {
    static_assert(std::is_trivially_copyable<Value>::value, "a kernel's argument is copied byte by byte");
    return {std::is_integral<Value>::value         ? TUTTI_KERNEL_INTEGER
            : std::is_floating_point<Value>::value ? TUTTI_KERNEL_REAL
                                                   : TUTTI_KERNEL_VALUE,
            &value, sizeof value};
}

}  // namespace detail

/// Enqueues the variant's kernel of that name. The items are rounded up to whole groups, so the kernel must
/// test its index; with none, nothing is launched. A pointer stands for a buffer: an operand, scratch memory
/// or a cl_mem. A value must have the size of its parameter. A fault is thrown as an Error.
template <class... Arguments>
void opencl_launch(const char* kernel, const LaunchSizes& items, const LaunchSizes& group,
                   const Arguments&... arguments) {
    const tutti_grid grid = {items.dimensions,
                             {items.counts[0], items.counts[1], items.counts[2]},
                             {group.counts[0], group.counts[1], group.counts[2]}};
    // The last keeps the array from being empty.
    const tutti_kernel_argument given[] = {detail::kernel_argument(arguments)..., tutti_kernel_argument()};
    tutti_launch_fault fault;
    if (tutti_launch_steps(kernel, grid, given, sizeof...(Arguments), &fault) == 0) {
        throw Error(fault.text);
    }
}

}  // namespace tutti
