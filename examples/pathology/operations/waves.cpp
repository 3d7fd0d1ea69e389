#include <atomic>

#include "operations.hpp"
#include "wavefront.hpp"

namespace pathology {
namespace {

using std::uint16_t;
using std::uint8_t;

void reconstruct_in_bands(int bands, int rows, int cols, const uint8_t* marker, const uint8_t* limit,
                          uint8_t* raised) {
    for_each_band(bands, rows, [=](Band band) {
        std::transform(marker + band.first * cols, marker + band.end * cols, limit + band.first * cols,
                       raised + band.first * cols, [](uint8_t a, uint8_t b) { return std::min(a, b); });
    });
    spread<Reconstruction<uint8_t>>(bands, rows, cols, limit, raised);
}

/// Calls `visit(x, y)` for the pixels of the band that are not zero.
template <class T, class Visit>
void for_each_set_pixel(Band band, int cols, const T* image, const Visit& visit) {
    for (long y = band.first; y < band.end; ++y) {
        for_each_run(image + y * cols, cols, [&](int first, int end) {
            for (int x = first; x < end; ++x) {
                visit(x, static_cast<int>(y));
            }
        });
    }
}

template <class T>
void clear(Band band, int cols, T* image) {
    std::fill(image + band.first * cols, image + band.end * cols, 0);
}

void level_in_bands(int bands, int rows, int cols, int depth, const int* squares, uint16_t* relief) {
    auto* limit = workspace<uint16_t>(1UL * rows * cols);
    for_each_band(bands, rows, [=](Band band) {
        clear(band, cols, relief);
        clear(band, cols, limit);
        for_each_set_pixel(band, cols, squares,
                           [=](int x, int y) { start_peak(y * cols + x, depth, squares, relief, limit); });
    });
    spread<Reconstruction<uint16_t>>(bands, rows, cols, limit, relief);
}

/// Gives the whole way its peak, so that none is walked twice. Threads that share a way write the same.
void follow_to_peak(int start, int* links) {
    const auto link = [links](int at) { return std::atomic_ref(links[at]); };
    int peak = start;
    while (peak >= 0) {
        peak = link(peak).load(std::memory_order_relaxed);
    }
    for (int at = start; at >= 0;) {
        const int next = link(at).load(std::memory_order_relaxed);
        link(at).store(peak, std::memory_order_relaxed);
        at = next;
    }
}

void part_in_bands(int bands, int rows, int cols, const uint16_t* relief, uint8_t* parted) {
    const long n = 1L * rows * cols;
    int* memory = workspace<int>(2 * n);
    const Basins basins{rows, cols, relief, memory, memory + n};
    const auto for_each_pixel = [=](const auto& visit) {
        for_each_band(bands, rows, [&](Band band) { for_each_set_pixel(band, cols, relief, visit); });
    };
    for_each_band(bands, rows, [=](Band band) {
        clear(band, cols, basins.ranks);
        clear(band, cols, parted);
    });
    for_each_pixel([=](int x, int y) { basins.ranks[y * cols + x] = basins.first_rank(x, y); });
    spread<Plateau>(bands, rows, cols, relief, basins.ranks);
    for_each_pixel([=](int x, int y) { basins.links[y * cols + x] = basins.first_link(x, y); });
    for_each_pixel([=](int x, int y) { follow_to_peak(y * cols + x, basins.links); });
    for_each_pixel([=](int x, int y) { parted[y * cols + x] = basins.stays(x, y); });
}

}  // namespace

#pragma tutti variant(reconstruct) target(cpu)
void reconstruct_cpu(int rows, int cols, const uint8_t* marker, const uint8_t* limit, uint8_t* raised) {
    reconstruct_in_bands(1, rows, cols, marker, limit, raised);
}

#pragma tutti variant(reconstruct) target(openmp)
void reconstruct_openmp(int rows, int cols, const uint8_t* marker, const uint8_t* limit, uint8_t* raised) {
    reconstruct_in_bands(bands_for_team(rows), rows, cols, marker, limit, raised);
}

#pragma tutti variant(level_peaks) target(cpu)
void level_peaks_cpu(int rows, int cols, int depth, const int* squares, uint16_t* relief) {
    level_in_bands(1, rows, cols, depth, squares, relief);
}

#pragma tutti variant(level_peaks) target(openmp)
void level_peaks_openmp(int rows, int cols, int depth, const int* squares, uint16_t* relief) {
    level_in_bands(bands_for_team(rows), rows, cols, depth, squares, relief);
}

#pragma tutti variant(part_basins) target(cpu)
void part_basins_cpu(int rows, int cols, const uint16_t* relief, uint8_t* parted) {
    part_in_bands(1, rows, cols, relief, parted);
}

#pragma tutti variant(part_basins) target(openmp)
void part_basins_openmp(int rows, int cols, const uint16_t* relief, uint8_t* parted) {
    part_in_bands(bands_for_team(rows), rows, cols, relief, parted);
}

}  // namespace pathology
