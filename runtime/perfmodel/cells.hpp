// A model's samples, kept in cells a quarter of an octave wide, and the search for those near a point.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "perfmodel/demand.hpp"
#include "perfmodel/point.hpp"
#include "support/seconds.hpp"

namespace tutti::runtime {

/// A variant's first run in a process also pays for loading code and making handles.
enum class Warmth { cold, warm };

/// The latest samples around one point, scaled to it.
struct Cell {
    Point at;
    std::vector<Seconds> samples;
    Warmth warmth = Warmth::warm;  ///< cold samples stand in until a warm one arrives
    std::size_t unsaved = 0;       ///< how many of the last samples the store lacks
    bool supersedes = false;       ///< what the store has for it is out of date
    std::size_t observed = 0;      ///< samples that the running program has given it
    Demand demand = {};            ///< of a call at this very point; zeros if that is unknown
    Seconds typical = 0;
    Seconds former = 0;  ///< its time before it was started afresh; or zero
    /// The logarithm of the factor by which it may have changed, as others have, since it was last timed.
    double suspicion = 0;
    double log_residual = 0;
};

/// The smallest that holds some points.
struct Box {
    Point lowest;
    Point highest;
    double octaves_spanned = 0;  ///< the sum of its edges
    bool is_empty = true;

    void extend_to(const Point& at);
};

class Cells {
public:
    struct Near {
        float squared_distance = 0;
        std::uint32_t index = 0;
    };
    using Weights = std::array<float, Point::most_axes>;

    Cells() { weights.fill(1); }

    std::span<Cell> all() { return cells_; }
    std::span<const Cell> all() const { return cells_; }

    Cell* find(const Point& at);
    /// Makes an empty one if need be. When there are too many, it takes the place of its neighbour, which
    /// keeps the coverage.
    Cell& find_or_make(const Point& at);

    /// Fills `found` from its start, the nearest first, and says with how many.
    std::size_t nearest(const Point& at, std::span<Near> found) const;
    double distance(std::size_t one, std::size_t other) const;

    const Box& box() const { return box_; }

    Weights weights{};  ///< how much each axis counts in a squared distance

private:
    float squared_distance(const float* one, const float* other) const;

    std::vector<Cell> cells_;
    std::vector<float> places_;  ///< the cells' coordinates again, packed for a quick search
    std::unordered_map<std::uint64_t, std::size_t> index_;
    Box box_;
};

}  // namespace tutti::runtime
