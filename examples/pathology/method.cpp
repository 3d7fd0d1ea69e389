#include "method.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <sstream>
#include <stdexcept>

namespace pathology {
namespace {

using Colour = std::array<double, 3>;

double dot(const Colour& a, const Colour& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

int scaled(int amount, double factor) {
    return std::max(1, static_cast<int>(std::lround(amount * factor)));
}

}  // namespace

Method::Method(double microns_a_pixel) {
    if (std::isnan(microns_a_pixel) || microns_a_pixel < finest_microns ||
        microns_a_pixel > coarsest_microns) {
        std::ostringstream cause;
        cause << "a pixel is " << microns_a_pixel << " microns wide, and nuclei can be found from "
              << finest_microns << " to " << coarsest_microns;
        throw std::invalid_argument(cause.str());
    }
    const double scale = usual_microns / microns_a_pixel;
    background_radius = scaled(9, scale);
    smoothing_radius = scaled(1, scale);
    least_seed_area = scaled(11, scale * scale);
    least_area = scaled(21, scale * scale);
    most_area = scaled(1000, scale * scale);
    peak_depth_sixteenths = scaled(16, scale);
}

int Method::capacity(int rows, int cols) const {
    // Regions that do not touch can each grow half a pixel all round, and a square grows least.
    const double grown_side = std::sqrt(least_area) + 1;
    return static_cast<int>((rows + 1.0) * (cols + 1.0) / (grown_side * grown_side)) + 1;
}

std::vector<int> haematoxylin_shares() {
    constexpr Colour haematoxylin{0.650, 0.704, 0.286};
    constexpr Colour eosin{0.072, 0.990, 0.105};
    // The part of haematoxylin's colour that eosin cannot explain measures it alone.
    Colour own{};
    for (int channel = 0; channel < 3; ++channel) {
        own[channel] = haematoxylin[channel] - eosin[channel] * dot(haematoxylin, eosin) / dot(eosin, eosin);
    }
    std::vector<int> shares;
    for (const double weight : own) {
        for (int level = 0; level < 256; ++level) {
            const double density = -std::log10(std::max(level, 1) / 255.0);
            shares.push_back(
                static_cast<int>(std::lround(100 * 65536 * density * weight / dot(own, haematoxylin))));
        }
    }
    return shares;
}

}  // namespace pathology
