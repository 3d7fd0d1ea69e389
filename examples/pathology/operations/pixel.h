/* What the per-pixel operations do to one pixel. It is C++, CUDA and OpenCL C. */
#ifndef PATHOLOGY_PIXEL_H
#define PATHOLOGY_PIXEL_H

#if defined(__OPENCL_VERSION__)
#define EVERYWHERE static inline
#define OPERAND __global
#define sqrtf sqrt
#elif defined(__CUDACC__)
#define EVERYWHERE __host__ __device__ inline
#define OPERAND
#else
#include <math.h>
#define EVERYWHERE inline
#define OPERAND
#endif

#define READ OPERAND const unsigned char* __restrict__
#define WRITTEN OPERAND unsigned char* __restrict__

EVERYWHERE int clamped(int value, int least, int most) {
    return value < least ? least : value > most ? most : value;
}

EVERYWHERE void sift_pixel(long at, READ rgb, WRITTEN darkness, WRITTEN reddish, WRITTEN red, WRITTEN warm) {
    const int r = rgb[3 * at];
    const int g = rgb[3 * at + 1];
    darkness[at] = 255 - r;
    reddish[at] = r > 4 * g;
    red[at] = r > 5 * g;
    warm[at] = r > rgb[3 * at + 2];
}

EVERYWHERE void unmix_pixel(long at, OPERAND const int* shares, READ rgb, WRITTEN stain) {
    const int sum = shares[rgb[3 * at]] + shares[256 + rgb[3 * at + 1]] + shares[512 + rgb[3 * at + 2]];
    stain[at] = clamped((sum + (1 << 15)) >> 16, 0, 255);
}

EVERYWHERE void threshold_pixel(long at, int high, int low, READ image, READ background, WRITTEN strong,
                                WRITTEN weak) {
    const int residue = image[at] - background[at];
    strong[at] = residue > high;
    weak[at] = residue > low;
}

EVERYWHERE void drop_blood_pixel(long at, READ mask, READ blood, READ warm, WRITTEN kept) {
    kept[at] = (mask[at] != 0) & ((blood[at] == 0) | (warm[at] == 0));
}

EVERYWHERE unsigned char sobel(READ above, READ row, READ below, int left, int x, int right) {
    const int across = above[right] - above[left] + 2 * (row[right] - row[left]) + below[right] - below[left];
    const int down = below[left] - above[left] + 2 * (below[x] - above[x]) + below[right] - above[right];
    /* The half keeps the root so far from a whole number that a device's error cannot cross one. */
    return clamped((int)sqrtf((float)((across * across + down * down) >> 4) + 0.5F), 0, 255);
}

EVERYWHERE void gradient_pixel(int x, int y, int rows, int cols, READ image, WRITTEN gradient) {
    const long width = cols;
    gradient[y * width + x] = sobel(image + clamped(y - 1, 0, y) * width, image + y * width,
                                    image + clamped(y + 1, y, rows - 1) * width, clamped(x - 1, 0, x), x,
                                    clamped(x + 1, x, cols - 1));
}

#undef READ
#undef WRITTEN

#endif
