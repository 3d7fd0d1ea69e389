#include "report/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace tutti::tool::report {
namespace {

constexpr double most_steps = 1 << 20;
/// A slice that lies deeper is drawn at this depth.
constexpr std::size_t deepest = 3;

struct Lane {
    std::uint32_t index = 0;
    std::vector<const Slice*> slices;
    Seconds busy = 0;
};

/// How much of a slice lies beyond `covered`, which then moves past it.
Seconds newly_covered(const Slice& slice, Seconds& covered) {
    const Seconds from = std::max(slice.start, covered);
    covered = std::max(covered, slice.end());
    return from == slice.start ? slice.duration : covered - from;
}

class Marker {
public:
    Marker(Seconds origin, Seconds step) : origin_(origin), step_(step) {}

    std::size_t count() const { return marks_.size(); }
    std::vector<Mark> take() { return std::move(marks_); }

    void add(const Slice& slice) {
        const Seconds busy = newly_covered(slice, covered_);
        const bool is_short = slice.duration < step_;
        const double place = is_short ? std::floor((slice.start - origin_) / step_) : -1;
        if (is_short && place == open_place_) {
            join(slice, marks_.back().depth > 0 ? slice.duration : busy);
            return;
        }
        // Times are rounded, so neighbours may overlap by a hair.
        std::erase_if(ends_, [&](Seconds end) { return end <= slice.start + 2e-9; });
        marks_.push_back({slice.start, slice.duration, &slice, 1, slice.duration, slice.error != 0,
                          static_cast<int>(ends_.size())});
        if (ends_.size() < deepest) {
            ends_.push_back(slice.end());
        }
        open_place_ = place;
        kinds_ = {{slice.kind, slice.duration}};
    }

private:
    void join(const Slice& slice, Seconds busy) {
        Mark& mark = marks_.back();
        mark.duration = std::max(mark.duration, slice.end() - mark.start);
        mark.busy = std::min(mark.busy + busy, mark.duration);
        mark.count += 1;
        mark.has_failure = mark.has_failure || slice.error != 0;
        kinds_[slice.kind] += slice.duration;
        if (kinds_[slice.kind] > kinds_[mark.slice->kind]) {
            mark.slice = &slice;
        }
    }

    Seconds origin_;
    Seconds step_;
    std::vector<Mark> marks_;
    Seconds covered_ = 0;
    std::vector<Seconds> ends_;
    double open_place_ = -1;                  ///< the step that the last mark sums up, if any
    std::map<std::uint32_t, Seconds> kinds_;  ///< within the last mark
};

/// Empty if there would be too many marks.
std::vector<Row> rows_of(const std::vector<Lane>& lanes, Seconds origin, Seconds step,
                         std::size_t most_marks) {
    std::vector<Row> rows;
    for (const Lane& lane : lanes) {
        Marker marker(origin, step);
        for (const Slice* slice : lane.slices) {
            marker.add(*slice);
            if (marker.count() > most_marks) {
                return {};
            }
        }
        most_marks -= marker.count();
        rows.push_back({lane.index, lane.busy, marker.take()});
    }
    return rows;
}

std::vector<Lane> lanes_of(const Trace& trace) {
    std::vector<Lane> lanes(trace.lanes.size());
    std::vector<Seconds> covered(lanes.size());
    for (const Slice& slice : trace.slices) {
        Lane& lane = lanes[slice.lane];
        lane.index = slice.lane;
        lane.slices.push_back(&slice);
        lane.busy += newly_covered(slice, covered[slice.lane]);
    }
    std::erase_if(lanes, [](const Lane& lane) { return lane.slices.empty(); });
    return lanes;
}

}  // namespace

Timeline timeline_of(const Trace& trace, std::size_t most_marks, std::size_t most_rows) {
    Timeline timeline;
    std::vector<Lane> lanes = lanes_of(trace);
    const std::size_t kept = std::min({lanes.size(), most_rows, most_marks});
    timeline.lanes_left_out = lanes.size() - kept;
    std::ranges::sort(lanes, {}, [](const Lane& lane) { return std::pair(-lane.busy, lane.index); });
    lanes.resize(kept);
    std::ranges::sort(lanes, {}, &Lane::index);

    // At the latest, a step beyond the whole span leaves one mark a lane.
    timeline.rows = rows_of(lanes, trace.start, 0, most_marks);
    while (timeline.rows.size() < lanes.size()) {
        timeline.step = std::max({2 * timeline.step, trace.span() / most_steps, 1e-9});
        timeline.rows = rows_of(lanes, trace.start, timeline.step, most_marks);
    }
    return timeline;
}

}  // namespace tutti::tool::report
