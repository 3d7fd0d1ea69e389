// Samples to predicted times. A fitted trend gives the overall shape; how far the nearby samples lie off
// that trend corrects it, which follows cache steps and whatever else the trend cannot express.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "perfmodel/estimate.hpp"
#include "perfmodel/trend.hpp"

namespace tutti::runtime {

/// A variant's first run in a process also pays for loading code and making handles.
enum class Warmth { cold, warm };

class Model {
public:
    /// The latest samples within a quarter of an octave, scaled to one point.
    struct Cell {
        Point at;
        std::vector<Seconds> samples;
        Warmth warmth = Warmth::warm;  ///< cold samples stand in until a warm one arrives
        std::size_t unsaved = 0;       ///< how many of the last samples the store lacks
        Seconds typical = 0;
        double log_residual = 0;
    };

    void add(const Point& at, Seconds seconds, Warmth warmth = Warmth::warm);
    Estimate predict(const Point& at);

    /// Changes whenever a prediction may have changed enough to matter.
    std::uint64_t revision() const { return revision_; }

    const std::vector<Cell>& cells() const { return cells_; }
    void restore(Cell cell);
    void mark_saved();

private:
    Cell& cell_for(const Point& at);
    void update(Cell& cell);
    void refit_if_due();
    double median_residual_near(const Point& at) const;
    double octaves_beyond_samples(const Point& at) const;

    std::vector<Cell> cells_;
    std::unordered_map<std::uint64_t, std::size_t> cell_index_;
    Trend trend_;
    Point lowest_;
    Point highest_;
    std::size_t changes_since_fit_ = 0;
    std::uint64_t revision_ = 0;
};

}  // namespace tutti::runtime
