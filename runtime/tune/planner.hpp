// Where in the box of ranges to measure next. It first climbs the diagonal, cheapest first, so that hopeless
// variants are known before they cost much. Then it takes the point that is farthest from those measured,
// favouring cheap ones, and the places where the winner changes or a prediction has missed.
#pragma once

#include <optional>
#include <random>
#include <span>
#include <vector>

#include "perfmodel/model.hpp"
#include "tutti/glue.h"

namespace tutti::runtime {

struct Finding {
    /// Tells apart the sets of winners; nothing if the point could not be measured.
    std::optional<std::size_t> winners;
    double surprise = 0;  ///< the logarithm of the factor by which a contender's prediction missed
    Seconds cost = 0;
};

class Planner {
public:
    explicit Planner(std::span<const tutti_range> ranges);

    /// One value for each range. Nothing once the box is covered, or no point fits in `time_left`.
    std::optional<std::vector<double>> next(Seconds time_left);
    void report(const std::vector<double>& values, const Finding& finding);

private:
    struct Visited {
        std::vector<double> octaves;
        Finding finding;
    };
    struct Neighbours {
        const Visited* first = nullptr;
        const Visited* second = nullptr;
        double distance = 0;
    };

    std::vector<double> values_at(const std::vector<double>& shares) const;
    std::vector<double> octaves_of(const std::vector<double>& values) const;
    std::vector<double> random_values(bool near_diagonal);
    Neighbours neighbours_of(const std::vector<double>& values) const;
    Point point_of(const std::vector<double>& values) const;

    std::vector<tutti_range> ranges_;
    std::vector<Visited> visited_;
    Model cost_;
    std::mt19937_64 random_{20141201};
    int diagonal_steps_ = 1;
    int diagonal_step_ = 0;
};

}  // namespace tutti::runtime
