// A disk is a stack of chords that shorten away from its middle. So a row of the result starts as the middle
// row, and is by turns widened by a pixel and joined with the next two rows: work in proportion to the
// radius.
#include <vector>

#include "bands.hpp"
#include "operations.hpp"

namespace pathology {
namespace {

using std::uint8_t;

template <bool erodes>
uint8_t extreme(uint8_t a, uint8_t b, uint8_t c) {
    return erodes ? std::min(a, std::min(b, c)) : std::max(a, std::max(b, c));
}

template <bool erodes>
void join(int cols, const uint8_t* a, const uint8_t* b, const uint8_t* c, uint8_t* joined) {
#pragma omp simd
    for (int x = 0; x < cols; ++x) {
        joined[x] = extreme<erodes>(a[x], b[x], c[x]);
    }
}

template <bool erodes>
void sweep_disk(Band band, long rows, int cols, int radius, const uint8_t* image, uint8_t* swept) {
    std::vector<uint8_t> padded(2UL * (cols + 2), erodes ? 255 : 0);
    uint8_t* line = padded.data() + 1;
    uint8_t* wider = line + cols + 2;
    for (long y = band.first; y < band.end; ++y) {
        std::copy_n(image + y * cols, cols, line);
        for (long step = 1, reach = radius; step <= radius; ++step) {
            for (; reach * reach + step * step > long{radius} * radius; --reach) {
                join<erodes>(cols, line - 1, line, line + 1, wider);
                std::swap(line, wider);
            }
            // An edge row may stand in for those beyond it, since its own chord is no shorter.
            join<erodes>(cols, line, image + std::max(y - step, 0L) * cols,
                         image + std::min(y + step, rows - 1) * cols, line);
        }
        std::copy_n(line, cols, swept + y * cols);
    }
}

WIDE_VECTORS void erode(Band band, int rows, int cols, int radius, const uint8_t* image, uint8_t* eroded) {
    sweep_disk<true>(band, rows, cols, radius, image, eroded);
}

WIDE_VECTORS void dilate(Band band, int rows, int cols, int radius, const uint8_t* image, uint8_t* dilated) {
    sweep_disk<false>(band, rows, cols, radius, image, dilated);
}

void open_in_bands(int bands, int rows, int cols, int radius, const uint8_t* image, uint8_t* opened) {
    auto* eroded = workspace<uint8_t>(1UL * rows * cols);
    for_each_band(bands, rows, [=](Band band) { erode(band, rows, cols, radius, image, eroded); });
    for_each_band(bands, rows, [=](Band band) { dilate(band, rows, cols, radius, eroded, opened); });
}

}  // namespace

#pragma tutti variant(open_disk) target(cpu)
void open_disk_cpu(int rows, int cols, int radius, const uint8_t* image, uint8_t* opened) {
    open_in_bands(1, rows, cols, radius, image, opened);
}

#pragma tutti variant(open_disk) target(openmp)
void open_disk_openmp(int rows, int cols, int radius, const uint8_t* image, uint8_t* opened) {
    open_in_bands(bands_for_team(rows), rows, cols, radius, image, opened);
}

}  // namespace pathology
