#include "report/trace_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/layout.hpp"
#include "report/html.hpp"
#include "report/trace.hpp"

namespace tutti::tool::report {
namespace {

constexpr std::size_t block_bytes = 1 << 16;
constexpr std::size_t shown_bytes_each_side = 100;

bool continues_character(int byte) {
    return (byte & 0xC0) == 0x80;
}

std::size_t characters_in(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

/// What follows the last line break.
std::string_view last_line_of(std::string_view text) {
    return text.substr(text.rfind('\n') + 1);
}

}  // namespace

TraceText::TraceText(const Path& file) : name_(shown(file)), file_(file, std::ios::binary) {
    if (!file_) {
        throw std::system_error(errno, std::generic_category(), "cannot read '" + name_ + "'");
    }
}

TraceText::int_type TraceText::underflow() {
    std::string bytes(block_bytes, '\0');
    bytes.resize(static_cast<std::size_t>(file_.read(bytes.data(), block_bytes).gcount()));
    for (int more = 0; more < 3 && continues_character(file_.peek()); ++more) {
        bytes += static_cast<char>(file_.get());
    }
    if (file_.bad()) {
        throw std::system_error(errno, std::generic_category(), "cannot read '" + name_ + "'");
    }
    if (bytes.empty()) {
        return traits_type::eof();
    }
    const auto lines = static_cast<std::size_t>(std::ranges::count(block_, '\n'));
    lines_before_ += lines;
    columns_before_ = (lines > 0 ? 0 : columns_before_) + characters_in(last_line_of(block_));
    block_ = as_utf8(bytes);
    setg(block_.data(), block_.data(), block_.data() + block_.size());
    return traits_type::to_int_type(block_[0]);
}

std::string TraceText::located(const std::string& message) const {
    const std::string_view block = block_;
    const std::string_view before = block.substr(0, gptr() > eback() ? gptr() - eback() - 1 : 0);
    const auto lines = static_cast<std::size_t>(std::ranges::count(before, '\n'));
    const std::size_t line = lines_before_ + lines + 1;
    std::string_view left = last_line_of(before);
    const std::size_t column = (lines > 0 ? 0 : columns_before_) + characters_in(left) + 1;
    left.remove_prefix(left.size() - std::min(left.size(), shown_bytes_each_side));
    const std::string_view right = block.substr(before.size(), shown_bytes_each_side);
    return fmt::format(
        "{}:{}:{}: error: {}\n{:5} | {}\n{:{}} | {}^\n", name_, line, column, printable(message), line,
        printable(as_utf8(std::string(left).append(right.substr(0, right.find_first_of("\r\n"))))), "",
        fmt::formatted_size("{:5}", line), std::string(characters_in(printable(left)), ' '));
}

void TraceText::fail(const std::string& message) const {
    throw FaultyTrace(located(message));
}

void TraceText::fail_unless_at_end(const std::string& message) {
    const std::string whole = located(message);
    // After a crash of the machine, a file may end in zeros.
    for (int_type byte = sbumpc(); byte != traits_type::eof(); byte = sbumpc()) {
        if (byte != 0 && std::isspace(byte) == 0) {
            throw FaultyTrace(whole);
        }
    }
}

}  // namespace tutti::tool::report
