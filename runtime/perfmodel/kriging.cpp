#include "perfmodel/kriging.hpp"

#include <algorithm>
#include <cmath>

namespace tutti::runtime {
namespace {

using Column = std::array<double, Neighbourhood::most>;

/// Half the variance that a unit of distance adds, as the nearest samples show it beyond their noise.
double roughness_of(const Neighbourhood& near) {
    constexpr double usual = 0.007;
    constexpr double least = 0.001;
    constexpr double weight_of_usual = 2;
    double variance = usual * weight_of_usual;
    double distance = weight_of_usual;
    for (std::size_t i = 1; i < std::min<std::size_t>(near.count, 5); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double gap = near.samples[i].value - near.samples[j].value;
            variance += std::max(0.0, gap * gap - near.samples[i].noise - near.samples[j].noise) / 2;
            distance += near.samples[i].distance_to_earlier[j];
        }
    }
    return std::max(least, variance / distance);
}

}  // namespace

// Seen from the place, the samples' errors have a covariance C. The best weights are proportional to the
// solution of C w = 1, which one Cholesky factor L gives: with L u = 1 and L v = values, the mean is
// u.v / u.u, and its variance 1 / u.u.
Interpolation interpolate(const Neighbourhood& near) {
    const double roughness = roughness_of(near);
    std::array<Column, Neighbourhood::most> factor{};
    Column ones{};
    Column values{};
    double precision = 0;
    double sum = 0;
    for (std::size_t i = 0; i < near.count; ++i) {
        const Neighbourhood::Sample& sample = near.samples[i];
        double variance = 2 * roughness * sample.distance + sample.noise;
        ones[i] = 1;
        values[i] = sample.value;
        for (std::size_t j = 0; j < i; ++j) {
            double entry =
                roughness * (sample.distance + near.samples[j].distance - sample.distance_to_earlier[j]);
            for (std::size_t k = 0; k < j; ++k) {
                entry -= factor[i][k] * factor[j][k];
            }
            factor[i][j] = entry / factor[j][j];
            variance -= factor[i][j] * factor[i][j];
            ones[i] -= factor[i][j] * ones[j];
            values[i] -= factor[i][j] * values[j];
        }
        factor[i][i] = std::sqrt(std::max(variance, sample.noise));
        ones[i] /= factor[i][i];
        values[i] /= factor[i][i];
        precision += ones[i] * ones[i];
        sum += ones[i] * values[i];
    }
    return {sum / precision, 1 / std::sqrt(precision)};
}

}  // namespace tutti::runtime
