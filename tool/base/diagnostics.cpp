#include "base/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace tutti::tool {
namespace {

// A descriptor on one long line is shown only around the fault.
constexpr std::size_t shown_bytes_each_side = 120;

bool starts_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

struct Line {
    std::size_t number = 1;
    std::size_t start = 0;
};

Line line_at(const Location& where) {
    const std::string_view text = where.source->text;
    std::vector<std::size_t>& starts = where.source->line_starts;
    if (starts.empty()) {
        starts.push_back(0);
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '\n' || (text[i] == '\r' && text.substr(i + 1, 1) != "\n")) {
                starts.push_back(i + 1);
            }
        }
    }
    const auto next = std::upper_bound(starts.begin(), starts.end(), where.offset);
    return {static_cast<std::size_t>(next - starts.begin()), *(next - 1)};
}

// Counted from the nearest block, since one long line may have thousands of faults.
std::size_t characters_before(const SourceText& source, std::size_t offset) {
    constexpr std::size_t block_bytes = 256;
    const auto characters_in = [&](std::size_t block, std::size_t bytes) {
        return static_cast<std::size_t>(std::ranges::count_if(
            std::string_view(source.text).substr(block * block_bytes, bytes), starts_character));
    };
    std::vector<std::size_t>& counts = source.characters_before_blocks;
    const std::size_t block = offset / block_bytes;
    while (counts.size() <= block) {
        counts.push_back(counts.empty() ? 0 : counts.back() + characters_in(counts.size() - 1, block_bytes));
    }
    return counts[block] + characters_in(block, offset % block_bytes);
}

std::string located(const Location& where, std::string_view severity, std::string_view message) {
    const std::string_view text = where.source->text;
    const std::size_t offset = std::min(where.offset, text.size());
    const auto [line, line_start] = line_at(where);
    const std::size_t from = std::max(line_start, offset - std::min(offset, shown_bytes_each_side));
    const std::string_view after = text.substr(offset, shown_bytes_each_side);
    const std::size_t to = offset + std::min(after.find_first_of("\r\n"), after.size());
    std::string indent;
    for (const char byte : text.substr(from, offset - from)) {
        if (starts_character(byte)) {
            indent += byte == '\t' ? '\t' : ' ';
        }
    }
    const std::size_t column =
        1 + characters_before(*where.source, offset) - characters_before(*where.source, line_start);
    return fmt::format("{}:{}:{}: {}: {}\n{:5} | {}\n      | {}^\n", where.source->name, line, column,
                       severity, message, line, text.substr(from, to - from), indent);
}

}  // namespace

std::size_t line_of(const Location& where) {
    return line_at(where).number;
}

void Diagnostics::error(const Location& where, std::string_view message) {
    ++error_count_;
    report(where, "error", message);
}

void Diagnostics::warning(const Location& where, std::string_view message) {
    report(where, "warning", message);
}

void Diagnostics::note(const Location& where, std::string_view message) {
    report(where, "note", message);
}

void Diagnostics::remark(const Location& where, std::string_view message) {
    is_repeat_ = false;
    report(where, "note", message);
}

std::string Diagnostics::take() {
    return std::exchange(pending_, {});
}

void Diagnostics::report(const Location& where, std::string_view severity, std::string_view message) {
    const std::string text =
        where.source ? located(where, severity, message) : fmt::format("tutti: {}: {}\n", severity, message);
    // A located note belongs to the message before it, and is shown or dropped with that.
    if (severity != "note" || !where.source) {
        is_repeat_ = !reported_.insert(text).second;
    }
    if (!is_repeat_) {
        pending_ += text;
    }
}

}  // namespace tutti::tool
