// Records as the events of Chrome's trace format. docs/observing.md describes them.
#pragma once

#include <fmt/format.h>

#include <set>
#include <unordered_map>

#include "observe/record.hpp"
#include "observe/trace_file.hpp"

namespace tutti::runtime {

class Trace {
public:
    /// Throws a tutti::Error.
    explicit Trace(const std::filesystem::path& path);

    /// The call has run, and so have those that it follows, unless they were cancelled.
    void add(const CallRecord& call, Lane lane, Span span);
    void add(const CopyRecord& copy, Lane lane, Span span);
    /// Leaves the file whole.
    void end();

private:
    /// As a JSON string.
    const std::string& quoted(const char* lasting_text);
    std::int64_t nanoseconds_at(Seconds time) const;
    void name(Lane lane, const Space::Facts* device);
    void begin_slice(const char* category, const std::string& quoted_name, Lane lane, Span span);
    void add_arrow(const Footing& from, Lane lane, Seconds start);
    void emit();
    void flush_if_due();

    TraceFile file_;
    Seconds flushed_at_ = 0;
    fmt::memory_buffer event_;
    std::unordered_map<const char*, std::string> quoted_;
    std::set<Lane> named_lanes_;
    std::vector<bool> named_callers_;  ///< threads may come and go by the million
};

}  // namespace tutti::runtime
