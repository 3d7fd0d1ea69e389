#pragma once

namespace pathology {

/// In a tile's pixels. The box includes its right column and its bottom row.
struct Shape {
    int area;
    int first_pixel;
    int left;
    int top;
    int right;
    int bottom;
    unsigned long long sum_x;
    unsigned long long sum_y;

    bool operator==(const Shape&) const = default;
};

/// Entropy is in bits, and kurtosis is in excess of a normal distribution's.
enum Statistic { mean, deviation, minimum, maximum, entropy, energy, skewness, kurtosis };
constexpr int statistic_count = kurtosis + 1;

struct Nucleus {
    Shape shape;
    float stain[statistic_count];
    float gradient[statistic_count];
};

}  // namespace pathology
