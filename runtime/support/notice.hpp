#pragma once

#include <cstdio>
#include <string>

namespace tutti::runtime {

/// Tells the user of something that costs speed but no result.
inline void notice(const std::string& text) {
    std::fprintf(stderr, "tutti: note: %s\n", text.c_str());
}

inline void print_error(const std::string& text) {
    std::fprintf(stderr, "tutti: error: %s\n", text.c_str());
}

}  // namespace tutti::runtime
