#include "bands.hpp"
#include "operations.hpp"
#include "pixel.h"

namespace pathology {
namespace {

using std::uint8_t;

WIDE_VECTORS void sift_band(Band band, const uint8_t* rgb, uint8_t* darkness, uint8_t* reddish, uint8_t* red,
                            uint8_t* warm) {
#pragma omp simd
    for (long at = band.first; at < band.end; ++at) {
        sift_pixel(at, rgb, darkness, reddish, red, warm);
    }
}

void unmix_band(Band band, const int* shares, const uint8_t* rgb, uint8_t* stain) {
    for (long at = band.first; at < band.end; ++at) {
        unmix_pixel(at, shares, rgb, stain);
    }
}

WIDE_VECTORS void threshold_band(Band band, int high, int low, const uint8_t* image,
                                 const uint8_t* background, uint8_t* strong, uint8_t* weak) {
#pragma omp simd
    for (long at = band.first; at < band.end; ++at) {
        threshold_pixel(at, high, low, image, background, strong, weak);
    }
}

void drop_blood_band(Band band, const uint8_t* mask, const uint8_t* blood, const uint8_t* warm,
                     uint8_t* kept) {
#pragma omp simd
    for (long at = band.first; at < band.end; ++at) {
        drop_blood_pixel(at, mask, blood, warm, kept);
    }
}

WIDE_VECTORS void gradient_band(Band band, int rows, int cols, const uint8_t* image, uint8_t* gradient) {
    for (long y = band.first; y < band.end; ++y) {
        const uint8_t* row = image + y * cols;
        const uint8_t* above = y > 0 ? row - cols : row;
        const uint8_t* below = y + 1 < rows ? row + cols : row;
#pragma omp simd
        for (int x = 1; x < cols - 1; ++x) {
            gradient[y * cols + x] = sobel(above, row, below, x - 1, x, x + 1);
        }
        gradient_pixel(0, static_cast<int>(y), rows, cols, image, gradient);
        gradient_pixel(cols - 1, static_cast<int>(y), rows, cols, image, gradient);
    }
}

}  // namespace

#pragma tutti variant(sift_colours) target(cpu)
void sift_colours_cpu(int n, const uint8_t* rgb, uint8_t* darkness, uint8_t* reddish, uint8_t* red,
                      uint8_t* warm) {
    sift_band({0, 0, n}, rgb, darkness, reddish, red, warm);
}

#pragma tutti variant(sift_colours) target(openmp)
void sift_colours_openmp(int n, const uint8_t* rgb, uint8_t* darkness, uint8_t* reddish, uint8_t* red,
                         uint8_t* warm) {
    for_each_band(bands_for_team(n), n,
                  [=](Band band) { sift_band(band, rgb, darkness, reddish, red, warm); });
}

#pragma tutti variant(unmix) target(cpu)
void unmix_cpu(int n, const int* shares, const uint8_t* rgb, uint8_t* stain) {
    unmix_band({0, 0, n}, shares, rgb, stain);
}

#pragma tutti variant(unmix) target(openmp)
void unmix_openmp(int n, const int* shares, const uint8_t* rgb, uint8_t* stain) {
    for_each_band(bands_for_team(n), n, [=](Band band) { unmix_band(band, shares, rgb, stain); });
}

#pragma tutti variant(threshold_residue) target(cpu)
void threshold_residue_cpu(int n, int high, int low, const uint8_t* image, const uint8_t* background,
                           uint8_t* strong, uint8_t* weak) {
    threshold_band({0, 0, n}, high, low, image, background, strong, weak);
}

#pragma tutti variant(threshold_residue) target(openmp)
void threshold_residue_openmp(int n, int high, int low, const uint8_t* image, const uint8_t* background,
                              uint8_t* strong, uint8_t* weak) {
    for_each_band(bands_for_team(n), n,
                  [=](Band band) { threshold_band(band, high, low, image, background, strong, weak); });
}

#pragma tutti variant(drop_blood) target(cpu)
void drop_blood_cpu(int n, const uint8_t* mask, const uint8_t* blood, const uint8_t* warm, uint8_t* kept) {
    drop_blood_band({0, 0, n}, mask, blood, warm, kept);
}

#pragma tutti variant(drop_blood) target(openmp)
void drop_blood_openmp(int n, const uint8_t* mask, const uint8_t* blood, const uint8_t* warm, uint8_t* kept) {
    for_each_band(bands_for_team(n), n, [=](Band band) { drop_blood_band(band, mask, blood, warm, kept); });
}

#pragma tutti variant(take_gradient) target(cpu)
void take_gradient_cpu(int rows, int cols, const uint8_t* image, uint8_t* gradient) {
    gradient_band({0, 0, rows}, rows, cols, image, gradient);
}

#pragma tutti variant(take_gradient) target(openmp)
void take_gradient_openmp(int rows, int cols, const uint8_t* image, uint8_t* gradient) {
    for_each_band(bands_for_team(rows), rows,
                  [=](Band band) { gradient_band(band, rows, cols, image, gradient); });
}

}  // namespace pathology
