// What each fuzz target defines, and how it says that a property does not hold.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <source_location>
#include <string>
#include <string_view>

namespace tutti::fuzz {

/// Gives the text to a parser, and checks what comes of it. Says whether the parser accepted it.
bool examine(const std::string& text);

/// Aborting is what libFuzzer takes for a find.
inline void require(bool holds, std::string_view property, std::string_view evidence = {},
                    std::source_location where = std::source_location::current()) {
    if (!holds) {
        std::fprintf(stderr, "%s:%u: it does not hold that %s\n%s\n", where.file_name(), where.line(),
                     std::string(property).c_str(), std::string(evidence.substr(0, 4000)).c_str());
        std::abort();
    }
}

inline void require_same(const std::string& one, const std::string& other, std::string_view property,
                         std::source_location where = std::source_location::current()) {
    if (one != other) {
        require(false, property, one.substr(0, 1900) + "\n--- but ---\n" + other, where);
    }
}

}  // namespace tutti::fuzz
