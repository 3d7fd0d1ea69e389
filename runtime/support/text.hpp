#pragma once

#include <algorithm>
#include <cctype>
#include <string>

namespace tutti::runtime {

inline std::string lower_case(std::string text) {
    std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return text;
}

/// Of a text that the glue holds. A null ends the pieces.
inline std::string joined_pieces(const char* const* pieces) {
    std::string text;
    for (; *pieces != nullptr; ++pieces) {
        text += *pieces;
    }
    return text;
}

}  // namespace tutti::runtime
