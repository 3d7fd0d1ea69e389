#include "launch.cuh"
#include "operations.hpp"
#include "pixel.h"

namespace pathology {
namespace {

using std::uint8_t;

__global__ void sift_pixels(int n, const uint8_t* rgb, uint8_t* darkness, uint8_t* reddish, uint8_t* red,
                            uint8_t* warm) {
    if (item() < n) {
        sift_pixel(item(), rgb, darkness, reddish, red, warm);
    }
}

__global__ void unmix_pixels(int n, const int* shares, const uint8_t* rgb, uint8_t* stain) {
    if (item() < n) {
        unmix_pixel(item(), shares, rgb, stain);
    }
}

__global__ void threshold_pixels(int n, int high, int low, const uint8_t* image, const uint8_t* background,
                                 uint8_t* strong, uint8_t* weak) {
    if (item() < n) {
        threshold_pixel(item(), high, low, image, background, strong, weak);
    }
}

__global__ void drop_blood_pixels(int n, const uint8_t* mask, const uint8_t* blood, const uint8_t* warm,
                                  uint8_t* kept) {
    if (item() < n) {
        drop_blood_pixel(item(), mask, blood, warm, kept);
    }
}

__global__ void gradient_pixels(int rows, int cols, const uint8_t* image, uint8_t* gradient) {
    if (item() < rows * cols) {
        gradient_pixel(item() % cols, item() / cols, rows, cols, image, gradient);
    }
}

}  // namespace

#pragma tutti variant(sift_colours) target(cuda) async
void sift_colours_cuda(int n, const uint8_t* rgb, uint8_t* darkness, uint8_t* reddish, uint8_t* red,
                       uint8_t* warm) {
    launch(sift_pixels, n, n, rgb, darkness, reddish, red, warm);
}

#pragma tutti variant(unmix) target(cuda) async
void unmix_cuda(int n, const int* shares, const uint8_t* rgb, uint8_t* stain) {
    launch(unmix_pixels, n, n, shares, rgb, stain);
}

#pragma tutti variant(threshold_residue) target(cuda) async
void threshold_residue_cuda(int n, int high, int low, const uint8_t* image, const uint8_t* background,
                            uint8_t* strong, uint8_t* weak) {
    launch(threshold_pixels, n, n, high, low, image, background, strong, weak);
}

#pragma tutti variant(drop_blood) target(cuda) async
void drop_blood_cuda(int n, const uint8_t* mask, const uint8_t* blood, const uint8_t* warm, uint8_t* kept) {
    launch(drop_blood_pixels, n, n, mask, blood, warm, kept);
}

#pragma tutti variant(take_gradient) target(cuda) async
void take_gradient_cuda(int rows, int cols, const uint8_t* image, uint8_t* gradient) {
    launch(gradient_pixels, rows * cols, rows, cols, image, gradient);
}

}  // namespace pathology
