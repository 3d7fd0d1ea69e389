#pragma once

#include <unistd.h>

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

/// For where exit() is under way already, or would wait for the call that this thread is part of.
[[noreturn]] inline void exit_at_once(const std::string& error) {
    std::fflush(nullptr);
    print_error(error);
    _exit(1);
}

}  // namespace tutti::runtime
