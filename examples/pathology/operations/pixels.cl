#include "pixel.h"

#define IN __global const
#define OUT __global

#pragma tutti variant(pathology::sift_colours) launch(n) group(256)
__kernel void sift_colours_opencl(int n, IN uchar* rgb, OUT uchar* darkness, OUT uchar* reddish,
                                  OUT uchar* red, OUT uchar* warm) {
    const long at = get_global_id(0);
    if (at < n) {
        sift_pixel(at, rgb, darkness, reddish, red, warm);
    }
}

#pragma tutti variant(pathology::unmix) launch(n) group(256)
__kernel void unmix_opencl(int n, IN int* shares, IN uchar* rgb, OUT uchar* stain) {
    const long at = get_global_id(0);
    if (at < n) {
        unmix_pixel(at, shares, rgb, stain);
    }
}

#pragma tutti variant(pathology::threshold_residue) launch(n) group(256)
__kernel void threshold_residue_opencl(int n, int high, int low, IN uchar* image, IN uchar* background,
                                       OUT uchar* strong, OUT uchar* weak) {
    const long at = get_global_id(0);
    if (at < n) {
        threshold_pixel(at, high, low, image, background, strong, weak);
    }
}

#pragma tutti variant(pathology::drop_blood) launch(n) group(256)
__kernel void drop_blood_opencl(int n, IN uchar* mask, IN uchar* blood, IN uchar* warm, OUT uchar* kept) {
    const long at = get_global_id(0);
    if (at < n) {
        drop_blood_pixel(at, mask, blood, warm, kept);
    }
}

#pragma tutti variant(pathology::take_gradient) launch(cols, rows) group(64, 4)
__kernel void take_gradient_opencl(int rows, int cols, IN uchar* image, OUT uchar* gradient) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x < cols && y < rows) {
        gradient_pixel(x, y, rows, cols, image, gradient);
    }
}
