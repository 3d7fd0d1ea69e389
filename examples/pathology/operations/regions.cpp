// Union-find over runs of pixels. Bands join their own runs at once, and then the seams are joined.
#include <utility>
#include <vector>

#include "bands.hpp"
#include "operations.hpp"

namespace pathology {
namespace {

using std::uint8_t;

struct Run {
    int first;
    int end;
    int parent;  ///< never a later run, so a region's root is its first
    int tally;
};

enum class Of { set_pixels, unset_pixels };

class Regions {
public:
    /// A region's tally is the sum of `weigh(y, first, end)` over its runs.
    template <class Weigh>
    Regions(int bands, int rows, int cols, const uint8_t* mask, Of of, const Weigh& weigh)
        : bands_(bands),
          cols_(cols),
          corner_(of == Of::set_pixels ? 1 : 0),
          lines_(rows),
          runs_(workspace<Run>(1UL * rows * most_runs_in_row())) {
        for_each_band(bands, rows, [&](Band band) { find_runs(band, mask, of, weigh); });
        for (long band = 1; band < bands; ++band) {
            join_to_row_above(rows * band / bands);
        }
        for_each_run_in_order([&](int index, Run& run) {
            if (run.parent != index) {
                run.parent = runs_[run.parent].parent;
                runs_[run.parent].tally += run.tally;
            }
        });
    }

    /// Makes the tallies 1, 2, 3 and so on.
    void number() {
        int count = 0;
        for_each_run_in_order([&](int index, Run& run) { run.tally = run.parent == index ? ++count : 0; });
    }

    /// Each region gets `colour(tally)`.
    template <class T, class Colour>
    void paint(T* image, T elsewhere, const Colour& colour) const {
        for_each_band(bands_, std::ssize(lines_), [&](Band band) {
            for (long y = band.first; y < band.end; ++y) {
                T* row = image + y * cols_;
                std::fill_n(row, cols_, elsewhere);
                for (const Run* run = runs_ + lines_[y].first; run < runs_ + lines_[y].end; ++run) {
                    if (const T value = colour(runs_[run->parent].tally); value != elsewhere) {
                        std::fill(row + run->first, row + run->end, value);
                    }
                }
            }
        });
    }

private:
    /// The runs of a row.
    struct Line {
        int first;
        int end;
    };

    int most_runs_in_row() const { return (cols_ + 1) / 2; }

    template <class Weigh>
    void find_runs(Band band, const uint8_t* mask, Of of, const Weigh& weigh) {
        int next = static_cast<int>(band.first) * most_runs_in_row();
        for (long y = band.first; y < band.end; ++y) {
            const auto add = [&](int first, int end) {
                if (first < end) {
                    runs_[next] = {first, end, next, weigh(y, first, end)};
                    ++next;
                }
            };
            lines_[y].first = next;
            if (of == Of::set_pixels) {
                for_each_run(mask + y * cols_, cols_, add);
            } else {
                int gap = 0;
                for_each_run(mask + y * cols_, cols_,
                             [&](int first, int end) { add(std::exchange(gap, end), first); });
                add(gap, cols_);
            }
            lines_[y].end = next;
            if (y > band.first) {
                join_to_row_above(y);
            }
        }
    }

    int root_of(int run) {
        while (runs_[run].parent != run) {
            run = runs_[run].parent = runs_[runs_[run].parent].parent;
        }
        return run;
    }

    void join_to_row_above(long y) {
        for (int above = lines_[y - 1].first, own = lines_[y].first;
             above < lines_[y - 1].end && own < lines_[y].end;) {
            if (runs_[above].first < runs_[own].end + corner_ &&
                runs_[own].first < runs_[above].end + corner_) {
                const int one = root_of(above);
                const int other = root_of(own);
                runs_[std::max(one, other)].parent = std::min(one, other);
            }
            ++(runs_[above].end < runs_[own].end ? above : own);
        }
    }

    template <class Visit>
    void for_each_run_in_order(const Visit& visit) {
        for (const Line line : lines_) {
            for (int index = line.first; index < line.end; ++index) {
                visit(index, runs_[index]);
            }
        }
    }

    int bands_;
    int cols_;
    int corner_;  ///< 1 if runs that meet at a corner are joined
    std::vector<Line> lines_;
    Run* runs_;
};

void select_in_bands(int bands, int rows, int cols, const uint8_t* mask, const uint8_t* seeds,
                     uint8_t* kept) {
    const auto holds_seed = [=](long y, int first, int end) {
        return std::any_of(seeds + y * cols + first, seeds + y * cols + end,
                           [](uint8_t seed) { return seed != 0; });
    };
    Regions(bands, rows, cols, mask, Of::set_pixels, holds_seed).paint<uint8_t>(kept, 0, [](int seeded) {
        return seeded > 0;
    });
}

void filter_in_bands(int bands, int rows, int cols, int least, int most, const uint8_t* mask, uint8_t* kept) {
    const auto length = [](long /*y*/, int first, int end) { return end - first; };
    Regions(bands, rows, cols, mask, Of::set_pixels, length).paint<uint8_t>(kept, 0, [=](int area) {
        return area >= least && area <= most;
    });
}

void fill_in_bands(int bands, int rows, int cols, const uint8_t* mask, uint8_t* filled) {
    const auto is_at_edge = [=](long y, int first, int end) {
        return y == 0 || y == rows - 1 || first == 0 || end == cols;
    };
    Regions(bands, rows, cols, mask, Of::unset_pixels, is_at_edge)
        .paint<uint8_t>(filled, 1, [](int ways_out) { return ways_out == 0; });
}

void label_in_bands(int bands, int rows, int cols, const uint8_t* mask, int* labels) {
    Regions regions(bands, rows, cols, mask, Of::set_pixels,
                    [](long /*y*/, int /*first*/, int /*end*/) { return 0; });
    regions.number();
    regions.paint(labels, 0, [](int number) { return number; });
}

}  // namespace

#pragma tutti variant(select_regions) target(cpu)
void select_regions_cpu(int rows, int cols, const uint8_t* mask, const uint8_t* seeds, uint8_t* kept) {
    select_in_bands(1, rows, cols, mask, seeds, kept);
}

#pragma tutti variant(select_regions) target(openmp)
void select_regions_openmp(int rows, int cols, const uint8_t* mask, const uint8_t* seeds, uint8_t* kept) {
    select_in_bands(bands_for_team(rows), rows, cols, mask, seeds, kept);
}

#pragma tutti variant(filter_areas) target(cpu)
void filter_areas_cpu(int rows, int cols, int least, int most, const uint8_t* mask, uint8_t* kept) {
    filter_in_bands(1, rows, cols, least, most, mask, kept);
}

#pragma tutti variant(filter_areas) target(openmp)
void filter_areas_openmp(int rows, int cols, int least, int most, const uint8_t* mask, uint8_t* kept) {
    filter_in_bands(bands_for_team(rows), rows, cols, least, most, mask, kept);
}

#pragma tutti variant(fill_holes) target(cpu)
void fill_holes_cpu(int rows, int cols, const uint8_t* mask, uint8_t* filled) {
    fill_in_bands(1, rows, cols, mask, filled);
}

#pragma tutti variant(fill_holes) target(openmp)
void fill_holes_openmp(int rows, int cols, const uint8_t* mask, uint8_t* filled) {
    fill_in_bands(bands_for_team(rows), rows, cols, mask, filled);
}

#pragma tutti variant(label_regions) target(cpu)
void label_regions_cpu(int rows, int cols, const uint8_t* mask, int* labels) {
    label_in_bands(1, rows, cols, mask, labels);
}

#pragma tutti variant(label_regions) target(openmp)
void label_regions_openmp(int rows, int cols, const uint8_t* mask, int* labels) {
    label_in_bands(bands_for_team(rows), rows, cols, mask, labels);
}

}  // namespace pathology
