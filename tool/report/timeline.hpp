// A trace's slices as a bounded number of marks. Where they are too many, the short ones are summed up.
#pragma once

#include "report/trace.hpp"

namespace tutti::tool::report {

/// One slice; or several that start within one step of time, each shorter than that step.
struct Mark {
    Seconds start = 0;
    Seconds duration = 0;
    const Slice* slice = nullptr;  ///< of several, one of the kind that took most of the time
    std::size_t count = 1;
    Seconds busy = 0;
    bool has_failure = false;
    int depth = 0;  ///< how many earlier slices of its lane are still under way
};

struct Row {
    std::uint32_t lane = 0;
    Seconds busy = 0;
    std::vector<Mark> marks;  ///< by their start
};

struct Timeline {
    std::vector<Row> rows;
    Seconds step = 0;                ///< zero if each slice has a mark of its own
    std::size_t lanes_left_out = 0;  ///< the least busy, where there are too many
};

/// It points into the trace.
Timeline timeline_of(const Trace& trace, std::size_t most_marks = 30'000, std::size_t most_rows = 160);

}  // namespace tutti::tool::report
