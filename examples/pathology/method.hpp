// The numbers of the method, which are published for half a micron a pixel.
#pragma once

#include <vector>

namespace pathology {

constexpr double usual_microns = 0.5;
constexpr double finest_microns = 0.1;
constexpr double coarsest_microns = 2;

/// Lengths and areas are in pixels.
struct Method {
    /// Throws std::invalid_argument for a resolution at which it cannot work.
    explicit Method(double microns_a_pixel = usual_microns);

    /// No tile of that size can hold more nuclei.
    int capacity(int rows, int cols) const;

    /// How many of those are brought to the host without asking. Tissue holds fewer.
    static int usual_count(int capacity) { return capacity / 8 + 1; }

    int strong_residue = 80;
    int weak_residue = 45;
    int background_radius;
    int smoothing_radius;
    int least_seed_area;
    int least_area;
    int most_area;
    int peak_depth_sixteenths;
};

/// For `unmix`, to give haematoxylin's optical density in hundredths.
std::vector<int> haematoxylin_shares();

}  // namespace pathology
