// Messages about the user's input. Stages report and carry on, so that one run shows several faults.
#pragma once

#include <cstddef>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tutti::tool {

struct SourceText {
    std::string name;
    std::string text;
    mutable std::vector<std::size_t> line_starts = {};               ///< found when a line is first asked for
    mutable std::vector<std::size_t> characters_before_blocks = {};  ///< likewise, for columns
};

/// A byte in a file. The default is nowhere, and its messages come from "tutti".
struct Location {
    std::shared_ptr<const SourceText> source;
    std::size_t offset = 0;
};

/// Counted from 1. The location must be in a file.
std::size_t line_of(const Location& where);

/// By convention a message is the fault, a semicolon, and the remedy.
class Diagnostics {
public:
    void error(const Location& where, std::string_view message);
    void warning(const Location& where, std::string_view message);
    void note(const Location& where, std::string_view message);

    /// A note that belongs to no other message.
    void remark(const Location& where, std::string_view message);

    int error_count() const { return error_count_; }
    bool failed() const { return error_count_ > 0; }

    /// The text of the messages since the last call.
    std::string take();

private:
    void report(const Location& where, std::string_view severity, std::string_view message);

    std::set<std::string> reported_;
    std::string pending_;
    int error_count_ = 0;
    bool is_repeat_ = false;
};

}  // namespace tutti::tool
