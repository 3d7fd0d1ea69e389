#include "models/layout.hpp"

#include <fmt/core.h>

#include <algorithm>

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
