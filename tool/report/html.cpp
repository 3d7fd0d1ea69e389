#include "report/html.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "models/layout.hpp"

namespace tutti::tool::report {
namespace {

/// Of the character of several bytes that the text starts with, or zero if that is ill formed.
std::size_t length_of_character(std::string_view text) {
    constexpr std::array<char32_t, 5> least_by_length = {0, 0, 0x80, 0x800, 0x10000};
    const auto first = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(first));
    if (length < 2 || length > 4 || length > text.size()) {
        return 0;
    }
    char32_t code = first & (0x7FU >> length);
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6U | (byte & 0x3F);
    }
    return code >= least_by_length[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length
                                                                                                   : 0;
}

}  // namespace

std::string as_utf8(std::string_view text) {
    std::string result;
    while (true) {
        const auto plain = static_cast<std::size_t>(
            std::ranges::find_if(text, [](unsigned char byte) { return byte >= 0x80; }) - text.begin());
        result += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty()) {
            return result;
        }
        const std::size_t length = length_of_character(text);
        result += length > 0 ? text.substr(0, length) : std::string_view("\uFFFD");
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
}

std::string escaped(std::string_view text) {
    std::string result;
    for (const char letter : printable(as_utf8(text))) {
        result += letter == '&'   ? "&amp;"
                  : letter == '<' ? "&lt;"
                  : letter == '>' ? "&gt;"
                  : letter == '"' ? "&quot;"
                                  : std::string_view(&letter, 1);
    }
    return result;
}

std::string count_text(double count) {
    std::string digits = fmt::format("{:.0f}", count);
    for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) {
        digits.insert(digits.begin() + place, ',');
    }
    return digits;
}

std::string count_text(double count, std::string_view noun) {
    return fmt::format("{} {}{}", count_text(count), noun, count == 1 ? "" : "s");
}

std::string bytes_text(double bytes) {
    constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB"};
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) {
        bytes /= 1024;
    }
    return bytes < 999.5 ? fmt::format("{:.3g} {}", bytes, units[unit])
                         : fmt::format("{:.0f} {}", bytes, units[unit]);
}

std::string share_text(double share) {
    if (share > 0 && share < 0.0005) {
        return "under 0.1%";
    }
    if (share >= 0.995 && share < 1) {
        return "over 99%";
    }
    return fmt::format("{:.{}f}%", 100 * share, share > 0 && share < 0.0095 ? 1 : 0);
}

std::string clipped(const std::string& text, std::size_t most_bytes) {
    if (text.size() <= most_bytes) {
        return text;
    }
    while (most_bytes > 0 && (text[most_bytes] & 0xC0) == 0x80) {
        --most_bytes;
    }
    return text.substr(0, most_bytes) + "…";
}

}  // namespace tutti::tool::report
