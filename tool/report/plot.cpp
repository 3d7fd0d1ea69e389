#include "report/plot.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "models/layout.hpp"

namespace tutti::tool::report {
namespace {

// In the units of the SVG, which are pixels at its natural size.
constexpr double frame_width = 480;
constexpr double frame_height = 290;
constexpr double left_margin = 70;
constexpr double top_margin = 8;
constexpr double right_margin = 22;
constexpr double bottom_margin = 44;
constexpr double line_height = 13;
constexpr double letter_width = 6.6;

constexpr double smallest_value = 1e-30;
constexpr double largest_value = 1e200;
constexpr double most_labels = 9;
constexpr std::size_t most_label_bytes = 40;

double bounded(double value) {
    return value > smallest_value ? std::min(value, largest_value) : smallest_value;
}

/// Far outside the frame, coordinates would only be long.
double share_of(const Range& range, double value) {
    return std::clamp(std::log(bounded(value) / range.low) / std::log(range.high / range.low), -20.0, 20.0);
}

std::vector<Tick> binary_ticks(const Range& range) {
    const int stride = static_cast<int>(std::ceil(std::log2(range.high / range.low) / (most_labels - 2)));
    std::vector<Tick> ticks;
    for (auto power = static_cast<int>(std::ceil(std::log2(range.low))); std::exp2(power) <= range.high;
         ++power) {
        ticks.push_back({std::exp2(power), power % stride == 0 ? bytes_text(std::exp2(power)) : ""});
    }
    return ticks;
}

Html hint_of(std::string_view hint) {
    return hint.empty() ? Html() : html("<title>{}</title>", hint);
}

}  // namespace

void Range::include(double value) {
    low = high > 0 ? std::min(low, bounded(value)) : bounded(value);
    high = std::max(high, bounded(value));
}

Range Range::padded() const {
    if (high == 0) {
        return {1, 10};
    }
    const double factor = std::max(std::pow(high / low, 0.05), std::sqrt(4 * low / high));
    return {low / factor, high * factor};
}

std::string rough_text(double number) {
    const std::string digits = fmt::format("{:.1e}", number);
    const int exponent = std::stoi(digits.substr(digits.find('e') + 1));
    if (exponent >= -3 && exponent <= 3) {
        return fmt::format("{:g}", std::strtod(digits.c_str(), nullptr));
    }
    constexpr std::array raised = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    const double factor = std::stod(digits.substr(0, digits.find('e')));
    std::string text = factor == 1 ? "10" : fmt::format("{:g}×10", factor);
    for (const char letter : std::to_string(exponent)) {
        text += letter == '-' ? "⁻" : raised.at(letter - '0');
    }
    return text;
}

std::vector<Tick> ticks_of(const Axis& axis) {
    const Range& range = axis.range;
    if (axis.unit == Unit::bytes) {
        return binary_ticks(range);
    }
    const double decades = std::log10(range.high / range.low);
    const int stride = static_cast<int>(std::ceil(decades / most_labels));
    std::vector<Tick> ticks;
    for (auto exponent = static_cast<int>(std::floor(std::log10(range.low)));
         std::pow(10.0, exponent) <= range.high; ++exponent) {
        for (int digit = 1; digit <= (stride == 1 ? 9 : 1); ++digit) {
            const double value = digit * std::pow(10.0, exponent);
            const bool is_labelled =
                digit == 1 ? exponent % stride == 0 : decades < (digit == 2 || digit == 5 ? 2.2 : 0.55);
            if (value >= range.low && value <= range.high) {
                ticks.push_back({value, !is_labelled                 ? ""
                                        : axis.unit == Unit::seconds ? time_text(value)
                                                                     : rough_text(value)});
            }
        }
    }
    return ticks;
}

double Plot::left_of(double x) const {
    return frame_width * share_of(x_.range, x);
}

double Plot::top_of(double y) const {
    return frame_height * (1 - share_of(y_.range, y));
}

Html Plot::points_of(std::span<const At> points) const {
    Html text;
    for (const At& at : points) {
        text += html("{:.1f},{:.1f} ", left_of(at.x), top_of(at.y));
    }
    return text;
}

void Plot::line(std::span<const At> points, std::string_view classes, std::string_view hint) {
    marks_ +=
        html(R"(<polyline class="{}" points="{}">{}</polyline>)", classes, points_of(points), hint_of(hint));
}

void Plot::area(std::span<const At> outline, std::string_view classes) {
    marks_ += html(R"(<polygon class="{}" points="{}"/>)", classes, points_of(outline));
}

void Plot::box(At low, At high, std::string_view classes, std::string_view hint) {
    marks_ += html(R"(<rect class="{}" x="{:.2f}" y="{:.2f}" width="{:.2f}" height="{:.2f}">{}</rect>)",
                   classes, left_of(low.x), top_of(high.y), left_of(high.x) - left_of(low.x),
                   top_of(low.y) - top_of(high.y), hint_of(hint));
}

void Plot::dot(At at, double radius, std::string_view classes, std::string_view hint) {
    marks_ += html(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="{:.1f}">{}</circle>)", classes,
                   left_of(at.x), top_of(at.y), radius, hint_of(hint));
}

void Plot::rule(double x, std::string_view classes) {
    marks_ += html(R"(<path class="{}" d="M{:.1f} 0V{}"/>)", classes, left_of(x), frame_height);
}

void Plot::notch(double x, std::size_t row, std::string_view classes, std::string_view hint) {
    constexpr double height = 6;
    marks_ += html(R"(<rect class="{}" x="{:.1f}" y="{}" width="5" height="{}">{}</rect>)", classes,
                   left_of(x) - 2.5, frame_height - static_cast<double>(row + 1) * (height + 1), height,
                   hint_of(hint));
}

void Plot::keep_clear(At at) {
    labelled_.push_back({left_of(at.x) - 4, left_of(at.x) + 4, top_of(at.y) + 4});
}

void Plot::label(At at, const std::string& text, Anchor anchor) {
    const std::string shown = clipped(printable(text), most_label_bytes);
    const double width = letter_width * static_cast<double>(shown.size());
    const double offset = anchor == Anchor::start ? 6 : anchor == Anchor::middle ? -width / 2 : -width - 6;
    const double left = std::clamp(left_of(at.x) + offset, 3.0, frame_width - width - 3);
    for (const double lines : {0.0, 0.7, 1.3}) {
        const Extent own = {
            left, left + width,
            std::clamp(top_of(at.y) - 5, line_height, frame_height - 4) + lines * line_height};
        const bool is_clear = std::ranges::none_of(labelled_, [&](const Extent& other) {
            return own.left < other.right && other.left < own.right &&
                   std::abs(own.baseline - other.baseline) < line_height - 1;
        });
        if (is_clear && own.baseline >= line_height && own.baseline < frame_height) {
            // The width is a guess, so the text is tied to the end that faces its point.
            const auto side = static_cast<std::size_t>(anchor);
            labels_ += html(R"(<text class="label" x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)",
                            left + width * static_cast<double>(side) / 2, own.baseline,
                            std::array{"start", "middle", "end"}[side], shown);
            labelled_.push_back(own);
            return;
        }
    }
}

Html Plot::svg(std::string_view description) const {
    Html grid;
    Html minor;
    Html texts;
    for (const Tick& tick : ticks_of(x_)) {
        const double left = left_of(tick.value);
        minor += html("M{:.1f} {}v{}", left, frame_height, tick.label.empty() ? 3 : 6);
        if (!tick.label.empty()) {
            grid += html("M{:.1f} 0V{}", left, frame_height);
            texts +=
                html(R"(<text class="x" x="{:.1f}" y="{}">{}</text>)", left, frame_height + 20, tick.label);
        }
    }
    for (const Tick& tick : ticks_of(y_)) {
        const double top = top_of(tick.value);
        minor += html("M0 {:.1f}h-{}", top, tick.label.empty() ? 3 : 6);
        if (!tick.label.empty()) {
            grid += html("M0 {:.1f}H{}", top, frame_width);
            texts += html(R"(<text class="y" x="-9" y="{:.1f}">{}</text>)", top, tick.label);
        }
    }
    texts += html(R"(<text class="axis" x="{}" y="{}">{}</text>)", frame_width / 2, frame_height + 39,
                  clipped(x_.title, 2 * most_label_bytes));
    texts += html(R"svg(<text class="axis" transform="rotate(-90)" x="{}" y="{}">{}</text>)svg",
                  -frame_height / 2, 12 - left_margin, clipped(y_.title, most_label_bytes));
    return html(
        R"(<svg class="plot" role="img" aria-label="{0}" viewBox="{1} {2} {3} {4}"><path class="grid" d="{5}"/>)"
        R"(<svg width="{6}" height="{7}">{8}{9}</svg><path class="frame" d="M0 0H{6}V{7}H0Z{10}"/>{11}</svg>)",
        description, -left_margin, -top_margin, left_margin + frame_width + right_margin,
        top_margin + frame_height + bottom_margin, grid, frame_width, frame_height, marks_, labels_, minor,
        texts);
}

Html figure(std::string_view kind, std::string_view title, const Html& chart, const Html& caption) {
    return html("<figure class=\"{}\"><h4>{}</h4>{}<figcaption>{}</figcaption></figure>\n", kind, title,
                chart, caption);
}

}  // namespace tutti::tool::report
