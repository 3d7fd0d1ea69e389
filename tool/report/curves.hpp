// A component's predicted times along one line through its context, with the samples that they rest on.
#pragma once

#include "report/axes.hpp"
#include "report/learnt.hpp"
#include "report/usage.hpp"

namespace tutti::tool::report {

struct Measured {
    double x = 0;
    Seconds seconds = 0;
    std::string place;
    int threads = 1;
    bool is_cold = false;
    /// It is near the line, and of the thread count that the curve stands for there.
    bool is_on_curve = false;
};

struct Curve {
    std::vector<Figure> figures;     ///< one for each of Curves::xs
    std::vector<Measured> measured;  ///< an even selection, if there are too many
    std::size_t points = 0;
};

struct Crossing {
    double x = 0;
    Seconds seconds = 0;
    std::size_t from = 0;  ///< columns
    std::size_t to = 0;
    std::string place;
};

/// The line is the diagonal that `tutti models show` prints; where no size has varied, it follows a hint.
struct Curves {
    Words factors;           ///< x is the product of these values; with none there is only one x
    std::vector<double> xs;  ///< evenly spaced on a logarithmic scale
    std::string first_place;
    std::string last_place;
    std::vector<Curve> curves;  ///< one for each column
    std::optional<std::size_t> first_leader;
    std::vector<Crossing> crossings;
};

Curves curves_of(Table& table);

/// A run's calls of one variant at about one x.
struct Visits {
    Runner runner;
    double x = 0;
    double count = 0;
};

/// Where on the x axis a trace's calls lie, for those that belong to `comparison`.
std::vector<Visits> visits_of(const Trace& trace, const LearntComponent& component,
                              const Comparison& comparison, const Curves& curves);

}  // namespace tutti::tool::report
