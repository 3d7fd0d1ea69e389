// A chart with two logarithmic axes, as SVG. Colours come from the page's style sheet, through classes.
#pragma once

#include <span>
#include <vector>

#include "report/html.hpp"

namespace tutti::tool::report {

/// The least and the greatest of some positive numbers.
struct Range {
    double low = 0;
    double high = 0;

    void include(double value);
    /// With a margin, and at least a factor of four wide.
    Range padded() const;
};

enum class Unit { number, seconds, bytes };

struct Axis {
    std::string title;
    Range range;
    Unit unit = Unit::number;
};

struct Tick {
    double value = 0;
    std::string label;  ///< empty for a minor one
};

/// A finite number to two digits, such as "6600" or "1.5×10⁶".
std::string rough_text(double number);

std::vector<Tick> ticks_of(const Axis& axis);

class Plot {
public:
    struct At {
        double x = 0;
        double y = 0;
    };
    enum class Anchor { start, middle, end };

    Plot(Axis x, Axis y) : x_(std::move(x)), y_(std::move(y)) {}

    // Each is drawn over the earlier ones, and cut off at the frame. A hint is shown on hovering.

    void line(std::span<const At> points, std::string_view classes, std::string_view hint = "");
    void area(std::span<const At> outline, std::string_view classes);
    void box(At low, At high, std::string_view classes, std::string_view hint);
    void dot(At at, double radius, std::string_view classes, std::string_view hint = "");
    /// From the top of the frame to its bottom.
    void rule(double x, std::string_view classes);
    /// A short stroke on the lower edge, in one of several rows.
    void notch(double x, std::size_t row, std::string_view classes, std::string_view hint);
    /// Above the point, and inside the frame. It moves down a little to clear earlier labels, and is
    /// left out if it cannot.
    void label(At at, const std::string& text, Anchor anchor);

    /// Of later labels.
    void keep_clear(At at);

    /// The description is for those who cannot see it.
    Html svg(std::string_view description) const;

private:
    struct Extent {
        double left = 0;
        double right = 0;
        double baseline = 0;
    };

    double left_of(double x) const;
    double top_of(double y) const;
    Html points_of(std::span<const At> points) const;

    Axis x_;
    Axis y_;
    Html marks_;
    Html labels_;
    std::vector<Extent> labelled_;
};

/// A chart in its frame. `kind` names the sort of chart.
Html figure(std::string_view kind, std::string_view title, const Html& chart, const Html& caption);

}  // namespace tutti::tool::report
