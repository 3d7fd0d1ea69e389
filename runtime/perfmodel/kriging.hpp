// Interpolates between a few noisy values, and says how far off that may be. The values are taken for a
// random walk through space: ordinary kriging with a linear variogram.
#pragma once

#include <array>
#include <cstddef>

namespace tutti::runtime {

/// The samples nearest to some place, the nearest first.
struct Neighbourhood {
    static constexpr std::size_t most = 8;

    struct Sample {
        double value = 0;
        double noise = 0;     ///< a variance, above zero
        double distance = 0;  ///< from the place
        std::array<double, most> distance_to_earlier{};
    };

    std::array<Sample, most> samples;
    std::size_t count = 0;
};

struct Interpolation {
    double value = 0;
    double deviation = 0;
};

/// There is at least one sample.
Interpolation interpolate(const Neighbourhood& near);

}  // namespace tutti::runtime
