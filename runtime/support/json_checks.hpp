// What every reader of a store's files must check, since the JSON library does not.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>
#include <string_view>

#include "support/format_errors.hpp"

namespace tutti::runtime {

/// For before parsing. Copying or printing a value recurses, and each open bracket costs memory.
inline bool is_nested_too_deeply(std::string_view text) {
    constexpr int most_levels = 32;
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t at = 0; at < text.size() && depth >= 0 && depth <= most_levels; ++at) {
        const char letter = text[at];
        if (letter == '"' || is_in_string) {
            is_in_string = is_in_string != (letter == '"');
            at += letter == '\\' ? 1 : 0;
        } else {
            depth += letter == '[' || letter == '{' ? 1 : (letter == ']' || letter == '}' ? -1 : 0);
        }
    }
    return depth > most_levels;
}

/// The library would cut a fraction short, and wrap a number that does not fit. Throws Damaged.
template <class Integer>
Integer whole_number(const nlohmann::json& json, const std::string& what, Integer least = 0,
                     Integer most = std::numeric_limits<Integer>::max()) {
    static_assert(sizeof(Integer) < sizeof(double), "a double must hold every value");
    const auto value = json.get<double>();
    if (value != std::floor(value) || value < least || value > most) {
        throw Damaged("it holds an impossible " + what);
    }
    return static_cast<Integer>(value);
}

}  // namespace tutti::runtime
