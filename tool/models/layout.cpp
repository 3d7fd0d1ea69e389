#include "models/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace tutti::tool {
namespace {

std::size_t width_of(const std::string& cell) {
    return static_cast<std::size_t>(
        std::ranges::count_if(printable(cell), [](unsigned char byte) { return (byte & 0xC0U) != 0x80; }));
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        result += byte < ' ' || byte == 0x7F ? fmt::format("\\x{:02x}", byte) : std::string(1, letter);
    }
    return result;
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string time_text(double seconds) {
    for (const auto& [unit, scale] : {std::pair{"ns", 1e9}, {"µs", 1e6}, {"ms", 1e3}}) {
        if (seconds * scale < 999.5) {
            return fmt::format("{:.3g} {}", seconds * scale, unit);
        }
    }
    return seconds < 999.5 ? fmt::format("{:.3g} s", seconds) : size_text(seconds) + " s";
}

std::string size_text(double size) {
    return size == std::round(size) && size < 1e12 ? fmt::format("{:.0f}", size)
                                                   : fmt::format("{:.3g}", size);
}

void print_rows(const std::vector<Words>& rows, std::string_view indent) {
    std::vector<std::size_t> widths;
    for (const Words& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            widths[column] = std::max(widths[column], width_of(row[column]));
        }
    }
    for (const Words& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += printable(row[column]);
            line.append(column + 1 < row.size() ? widths[column] + 2 - width_of(row[column]) : 0, ' ');
        }
        fmt::print("{}{}\n", indent, line.substr(0, line.find_last_not_of(' ') + 1));
    }
}

}  // namespace tutti::tool
