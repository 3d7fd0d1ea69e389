#include "operations.hpp"
#include "wavefront.cuh"

namespace pathology {
namespace {

using std::uint16_t;
using std::uint8_t;

__global__ void start_under_limit(int n, const uint8_t* marker, const uint8_t* limit, uint8_t* raised) {
    if (const int at = item(); at < n) {
        raised[at] = marker[at] < limit[at] ? marker[at] : limit[at];
    }
}

__global__ void start_peaks(int n, int depth, const int* squares, uint16_t* relief, uint16_t* limit) {
    if (item() < n) {
        start_peak(item(), depth, squares, relief, limit);
    }
}

__global__ void start_ranks(Basins basins) {
    if (const int at = item(); at < basins.rows * basins.cols) {
        basins.ranks[at] = basins.relief[at] != 0 ? basins.first_rank(at % basins.cols, at / basins.cols) : 0;
    }
}

__global__ void start_links(Basins basins) {
    if (const int at = item(); at < basins.rows * basins.cols && basins.relief[at] != 0) {
        basins.links[at] = basins.first_link(at % basins.cols, at / basins.cols);
    }
}

/// A thread writes only its own link, and at each step, which shortens the way of those behind it.
__global__ void follow_to_peaks(Basins basins) {
    if (const int at = item(); at < basins.rows * basins.cols && basins.relief[at] != 0) {
        volatile int* links = basins.links;
        for (int link = links[at]; link >= 0;) {
            link = links[link];
            links[at] = link;
        }
    }
}

__global__ void draw_divides(Basins basins, uint8_t* parted) {
    if (const int at = item(); at < basins.rows * basins.cols) {
        parted[at] = basins.relief[at] != 0 && basins.stays(at % basins.cols, at / basins.cols);
    }
}

}  // namespace

#pragma tutti variant(reconstruct) target(cuda) async
void reconstruct_cuda(int rows, int cols, const uint8_t* marker, const uint8_t* limit, uint8_t* raised) {
    const PatchQueue queue(rows, cols);
    int* memory = tutti::scratch<int>(queue.ints());
    launch(start_under_limit, rows * cols, rows * cols, marker, limit, raised);
    spread<Reconstruction<uint8_t>>(rows, cols, limit, raised, queue, memory);
}

#pragma tutti variant(level_peaks) target(cuda) async
void level_peaks_cuda(int rows, int cols, int depth, const int* squares, uint16_t* relief) {
    const int n = rows * cols;
    const PatchQueue queue(rows, cols);
    int* memory = tutti::scratch<int>(queue.ints() + (n + 1) / 2);
    auto* limit = reinterpret_cast<uint16_t*>(memory + queue.ints());
    launch(start_peaks, n, n, depth, squares, relief, limit);
    spread<Reconstruction<uint16_t>>(rows, cols, limit, relief, queue, memory);
}

#pragma tutti variant(part_basins) target(cuda) async
void part_basins_cuda(int rows, int cols, const uint16_t* relief, uint8_t* parted) {
    const int n = rows * cols;
    const PatchQueue queue(rows, cols);
    int* memory = tutti::scratch<int>(2UL * n + queue.ints());
    const Basins basins{rows, cols, relief, memory, memory + n};
    launch(start_ranks, n, basins);
    spread<Plateau>(rows, cols, relief, basins.ranks, queue, basins.links + n);
    launch(start_links, n, basins);
    launch(follow_to_peaks, n, basins);
    launch(draw_divides, n, basins, parted);
}

}  // namespace pathology
