// Samples to predicted times. A fitted trend gives the overall shape; how far the nearby samples lie off
// that trend corrects it, which follows cache steps and whatever else the trend cannot express.
#pragma once

#include "perfmodel/cells.hpp"
#include "perfmodel/estimate.hpp"
#include "perfmodel/trend.hpp"

namespace tutti::runtime {

/// What a sample says of the model that it joins.
enum class Lesson { none, surprise, change };

class Model {
public:
    /// After this many runs, a variant is past any warming up.
    static constexpr int runs_to_prove = 16;

    void add(const Point& at, Seconds seconds, Warmth warmth = Warmth::warm);
    /// As add(), for a sample from a running program, whose variant may have become faster or slower.
    Lesson observe(const Point& at, Seconds seconds, Warmth warmth = Warmth::warm);
    /// Kept if a cell is at this very point, to which its samples are scaled.
    void note_demand(const Point& at, const Demand& demand);
    /// Whether a sample would be the first in its cell, with no neighbour or prediction to bear it out.
    bool is_unconfirmed(const Point& at, Seconds seconds);

    /// A first run may have spent up to `longest_warm_up` on loading.
    Estimate predict(const Point& at, Seconds longest_warm_up = 0.25);

    /// The point, with each hint of unknown effect brought among the values that were sampled.
    Point with_familiar_hints(Point at);
    /// There is at least one cell.
    Point nearest_sampled(const Point& at) const;
    /// Whether time has been seen to depend on that axis.
    bool depends_on(std::size_t axis);

    /// Changes whenever a prediction may have changed enough to matter.
    std::uint64_t revision() const { return revision_; }

    /// Changes whenever a prediction that was settled may have.
    std::uint64_t settled_revision() const { return settled_revision_; }

    std::span<const Cell> cells() const { return cells_.all(); }
    bool has_unsaved() const;
    /// Puts a stored cell in place of any at its point.
    void restore(Cell cell);
    /// Adds the samples of `other` that are not yet saved.
    void absorb_unsaved(const Model& other);
    void mark_saved();

    int runs_since_change = 0;  ///< counted up to runs_to_prove

private:
    void update(Cell& cell);
    void suspect_all(const Point& around, double log_factor);
    void refit_if_due();
    void weigh_hints();
    double noise_of(const Cell& cell) const;
    Estimate interpolated(const Point& at, Seconds longest_warm_up) const;
    void extrapolate(const Point& at, const Cell& nearest, Estimate& estimate) const;

    Cells cells_;
    Box warm_box_;
    Trend trend_;
    double log_scatter_ = 0;  ///< of single samples about their cell's time
    int surprises_ = 0;       ///< in a row: positive if slower than predicted, negative if faster
    std::size_t misfits_ = 0;
    std::size_t cells_at_fit_ = 0;
    double octaves_at_fit_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t settled_revision_ = 0;
};

}  // namespace tutti::runtime
