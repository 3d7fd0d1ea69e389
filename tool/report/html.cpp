#include "report/html.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "models/layout.hpp"

namespace tutti::tool::report {

std::string as_utf8(std::string_view text) {
    // The way through JSON would treble the time to read a trace.
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) {
        return std::string(text);
    }
    using nlohmann::json;
    return json::parse(json(text).dump(-1, ' ', false, json::error_handler_t::replace)).get<std::string>();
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
