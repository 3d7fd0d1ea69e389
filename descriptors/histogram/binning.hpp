#pragma once

#include <cmath>
#include <stdexcept>

namespace tutti::library {

/// What `histogram_bin` needs.
struct Binning {
    double low;
    double high;
    double scale;
    int bins;
};

inline Binning binning_of(double low, double high, int bins) {
    if (!std::isfinite(low) || !std::isfinite(high) || low >= high) {
        throw std::invalid_argument("low and high must be finite, and low must be less than high");
    }
    // The excess outweighs five roundings, so that a value on an edge never falls into the bin below.
    return {low, high, bins / (high - low) * (1 + 0x1p-50), bins};
}

}  // namespace tutti::library
