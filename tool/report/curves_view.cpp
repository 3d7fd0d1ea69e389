#include "models/layout.hpp"
#include "report/views.hpp"

namespace tutti::tool::report {
namespace {

using At = Plot::At;

/// A guess far from any sample must not squeeze what was measured.
Range times_of(const Curves& curves) {
    Range range;
    for (const Curve& curve : curves.curves) {
        for (const Measured& point : curve.measured) {
            range.include(point.seconds);
        }
    }
    for (const Crossing& crossing : curves.crossings) {
        range.include(crossing.seconds);
    }
    return range;
}

/// In stretches that are all guesses, and dashed, or all within a band of doubt.
void draw_line(Plot& plot, const std::vector<double>& xs, const std::vector<Figure>& figures,
               const Series& series) {
    const auto is_guess = [&](std::size_t step) {
        return figures[step].is_guess() || figures[step + 1].is_guess();
    };
    for (std::size_t first = 0, last = 0; first + 1 < xs.size(); first = last) {
        while (last + 1 < xs.size() && is_guess(last) == is_guess(first)) {
            ++last;
        }
        std::vector<At> line;
        std::vector<At> band;
        for (std::size_t step = first; step <= last; ++step) {
            const runtime::Estimate& estimate = figures[step].estimate;
            line.push_back({xs[step], estimate.seconds});
            band.push_back({xs[step], estimate.seconds * estimate.doubt});
            band.insert(band.begin(), {xs[step], estimate.seconds / estimate.doubt});
        }
        if (!is_guess(first)) {
            plot.area(band, "band " + series.classes);
        }
        plot.line(line, (is_guess(first) ? "curve guess " : "curve ") + series.classes, series.name);
    }
}

void draw_point(Plot& plot, const Measured& point, const Series& series) {
    plot.dot({point.x, point.seconds}, point.is_on_curve ? 2.8 : 1.8,
             fmt::format("point {}{}{}", series.classes, point.is_on_curve ? "" : " aside",
                         point.is_cold ? " cold" : ""),
             fmt::format("{}: {} at {}{}{}", series.name, time_text(point.seconds), point.place,
                         point.threads > 1 ? fmt::format(", {} threads", point.threads) : "",
                         point.is_cold ? ", a first run" : ""));
}

}  // namespace

Plot plot_of(const Curves& curves, const std::vector<Series>& series, Unit x_unit, Range reach) {
    reach.include(curves.xs.front());
    reach.include(curves.xs.back());
    Plot plot({joined(curves.factors, " × "), reach.padded(), x_unit},
              {"time", times_of(curves).padded().padded(), Unit::seconds});
    for (const bool is_on_curve : {false, true}) {
        for (std::size_t column = 0; column < series.size(); ++column) {
            const Curve& curve = curves.curves[column];
            if (is_on_curve) {
                draw_line(plot, curves.xs, curve.figures, series[column]);
            }
            for (const Measured& point : curve.measured) {
                if (point.is_on_curve == is_on_curve) {
                    draw_point(plot, point, series[column]);
                }
            }
        }
    }
    return plot;
}

}  // namespace tutti::tool::report
