// Where in the box of ranges to measure next. It first climbs the diagonal, cheapest first, so that hopeless
// variants are known before they cost much. Then it goes where a wrong choice is likeliest for the cost of
// looking: far from what is measured, where the winner changes or barely wins, and where predictions miss.
#pragma once

#include <optional>
#include <random>
#include <span>
#include <vector>

#include "perfmodel/model.hpp"
#include "tutti/glue.h"

namespace tutti::runtime {

using Values = std::vector<double>;  ///< one for each range

struct Finding {
    /// Tells apart the sets of winners; nothing if the point could not be measured.
    std::optional<std::uint64_t> winners;
    // Both are the logarithms of factors.
    double margin = 0;    ///< by which the closest contest was won
    double surprise = 0;  ///< by which a winner's prediction missed
    Seconds cost = 0;
    bool lacked_time = false;  ///< for a variant that might have won
};

struct Sighting {
    Values values;
    Finding finding;
};

/// The last two are there to be compared with. Verification takes random points too.
enum class Sampling { adaptive, grid, random };

class Planner {
public:
    explicit Planner(const tutti_training& plan, Sampling sampling = Sampling::adaptive);

    /// Nothing once no point is worth measuring, or none fits in `time_left`.
    std::optional<Values> next(Seconds time_left);
    void report(const Sighting& sighting);
    const std::vector<Sighting>& sightings() const { return sightings_; }

    Seconds expected_cost(const Values& values);
    /// Points close by that constraints may allow where they refuse this one: round ones first.
    std::vector<Values> alternatives(const Values& values, std::size_t most);

private:
    /// A range, as a line on which one unit is an octave.
    struct Axis {
        tutti_range range;
        bool is_category = false;

        double place_of(double value) const;
        double length() const { return place_of(range.high); }
        double value_at(double share) const;
        double nearest_to(double value) const;
    };
    struct Outlook {
        double distance = 0;  ///< to the nearest sighting
        double loss = 0;      ///< the share of its time that a call here may lose by a wrong choice
    };

    Values values_at(const std::vector<double>& shares) const;
    Values random_values(bool near_diagonal);
    Outlook outlook_at(const Values& values) const;
    Point point_of(const Values& values) const;
    bool fits(const Values& values, Seconds time_left);
    std::optional<Values> next_adaptive(Seconds time_left);
    std::optional<Values> next_on_grid(Seconds time_left);
    std::optional<Values> next_at_random(Seconds time_left);

    std::vector<Axis> axes_;
    Sampling sampling_;
    std::vector<Sighting> sightings_;
    std::vector<double> places_;  ///< of the sightings, packed
    std::size_t measured_ = 0;
    Model cost_;
    std::mt19937_64 random_;
    int diagonal_steps_ = 1;
    int diagonal_step_ = 0;
    std::size_t grid_side_ = 2;
    std::size_t grid_index_ = 0;
};

}  // namespace tutti::runtime
