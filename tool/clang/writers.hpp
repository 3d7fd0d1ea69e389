// The functions of well-known libraries that write through a pointer argument.
#pragma once

#include <optional>
#include <string_view>

namespace tutti::tool {

struct Writer {
    unsigned destination;           ///< the index of the argument that it writes through
    std::optional<unsigned> count;  ///< of the one that says how much, if any does
};

/// `name` is qualified, as in "std::fill". The number of arguments tells overloads apart.
std::optional<Writer> library_writer(std::string_view name, unsigned argument_count);

}  // namespace tutti::tool
