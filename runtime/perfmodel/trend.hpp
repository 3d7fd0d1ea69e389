// The shape of a running time: a constant, plus a few products of context values such as m*n*k.
// All coefficients are positive, so the curve stays sensible far from the samples.
#pragma once

#include <span>
#include <vector>

#include "perfmodel/point.hpp"
#include "support/seconds.hpp"

namespace tutti::runtime {

struct Observation {
    Point at;
    Seconds seconds = 0;
    double weight = 1;
    int samples = 1;
};

class Trend {
public:
    /// Minimises relative error, which a slow outlier can move but little.
    static Trend fit(std::span<const Observation> observations);

    /// Always positive; one where nothing has been fitted.
    Seconds at(const Point& point) const;
    bool depends_on(std::size_t axis) const;

    struct Term {
        std::array<double, Point::most_axes> powers{};
        double coefficient = 0;

        double value(const Point& point) const;
    };

private:
    std::vector<Term> terms_;
};

}  // namespace tutti::runtime
