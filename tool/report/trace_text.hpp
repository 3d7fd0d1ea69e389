// A trace's text, a block at a time, which remembers enough to point at a fault.
#pragma once

#include <fstream>

#include "base/system.hpp"

namespace tutti::tool::report {

/// Bytes that are no UTF-8 are replaced, since a name in a trace may hold any, and JSON may not.
class TraceText : public std::streambuf {
public:
    explicit TraceText(const Path& file);

    /// Throws FaultyTrace, for the byte that was read last.
    [[noreturn]] void fail(const std::string& message) const;
    /// As fail(), unless only blanks follow that byte: then the trace merely breaks off there.
    void fail_unless_at_end(const std::string& message);

private:
    int_type underflow() override;
    std::string located(const std::string& message) const;

    std::string name_;
    std::ifstream file_;
    std::string block_;
    std::size_t lines_before_ = 0;
    std::size_t columns_before_ = 0;  ///< of a line that began in an earlier block
};

}  // namespace tutti::tool::report
