// Union-find over pixels, without locks. A parent is never a later pixel, so a region's root is its first,
// and every walk ends.
#include "launch.cuh"
#include "operations.hpp"

namespace pathology {
namespace {

using std::uint8_t;

/// A row's pixels start out joined within stretches of this length.
constexpr int stretch = 32;

struct Forest {
    int rows;
    int cols;
    const uint8_t* mask;
    bool is_of_set_pixels;  ///< which are 8-connected, while unset ones are 4-connected
    int* parents;           ///< only of members
    int* tallies;           ///< only of roots

    __device__ bool has(int at) const { return (mask[at] != 0) == is_of_set_pixels; }
    __device__ bool has_item() const { return item() < rows * cols && has(item()); }

    /// Halves the way. A late write may undo a better one, but still names an ancestor.
    __device__ int root_of(int at) const {
        volatile int* shared = parents;
        for (int parent = shared[at]; parent != at; parent = shared[at]) {
            const int grandparent = shared[parent];
            if (grandparent != parent) {
                shared[at] = grandparent;
            }
            at = grandparent;
        }
        return at;
    }

    __device__ void join(int one, int other) const {
        while (true) {
            one = root_of(one);
            other = root_of(other);
            const int later = max(one, other);
            if (one == other || atomicCAS(&parents[later], later, min(one, other)) == later) {
                return;
            }
        }
    }

    /// Once all are joined. Each thread writes only its own pixel's parent, which so ends as the root.
    __device__ int flatten(int at) const {
        volatile int* shared = parents;
        int root = shared[at];
        for (int above = shared[root]; above != root; above = shared[root]) {
            root = above;
            shared[at] = root;
        }
        return root;
    }
};

__global__ void plant(Forest forest) {
    if (forest.has_item()) {
        const int at = item();
        const int earliest = at - at % forest.cols % stretch;
        int first = at;
        while (first > earliest && forest.has(first - 1)) {
            --first;
        }
        forest.parents[at] = first;
        forest.tallies[at] = 0;
    }
}

/// Leaves out each join that a neighbour in the row makes as well.
__global__ void join_neighbours(Forest forest) {
    if (!forest.has_item()) {
        return;
    }
    const int at = item();
    const int x = at % forest.cols;
    const int above = at - forest.cols;
    const bool has_left = x > 0 && forest.has(at - 1);
    if (has_left && x % stretch == 0) {
        forest.join(at, at - 1);
    }
    if (above < 0) {
        return;
    }
    const bool has_above_left = x > 0 && forest.has(above - 1);
    if (forest.has(above)) {
        if (!has_left || !has_above_left) {
            forest.join(at, above);
        }
    } else if (forest.is_of_set_pixels) {
        if (has_above_left && !has_left) {
            forest.join(at, above - 1);
        }
        if (x + 1 < forest.cols && forest.has(above + 1) && !forest.has(at + 1)) {
            forest.join(at, above + 1);
        }
    }
}

/// `spare` more ints follow the tallies.
Forest grow_forest(int rows, int cols, const uint8_t* mask, bool is_of_set_pixels, int spare = 0) {
    const int n = rows * cols;
    int* memory = tutti::scratch<int>(2UL * n + spare);
    const Forest forest{rows, cols, mask, is_of_set_pixels, memory, memory + n};
    launch(plant, n, forest);
    launch(join_neighbours, n, forest);
    return forest;
}

__global__ void tally_seeds(Forest forest, const uint8_t* seeds) {
    if (forest.has_item()) {
        const int root = forest.flatten(item());
        if (seeds[item()] != 0) {
            forest.tallies[root] = 1;
        }
    }
}

__global__ void tally_areas(Forest forest) {
    if (forest.has_item()) {
        atomicAdd(&forest.tallies[forest.flatten(item())], 1);
    }
}

__global__ void tally_ways_out(Forest forest) {
    if (forest.has_item()) {
        const int root = forest.flatten(item());
        const int x = item() % forest.cols;
        const int y = item() / forest.cols;
        if (x == 0 || y == 0 || x == forest.cols - 1 || y == forest.rows - 1) {
            forest.tallies[root] = 1;
        }
    }
}

/// Sets the regions whose tally is in the range. Other pixels keep the mask's state.
__global__ void paint_mask(Forest forest, int least, int most, uint8_t* painted) {
    if (forest.has_item()) {
        const int tally = forest.tallies[forest.parents[item()]];
        painted[item()] = tally >= least && tally <= most;
    } else if (item() < forest.rows * forest.cols) {
        painted[item()] = !forest.is_of_set_pixels;
    }
}

__global__ void count_roots(Forest forest, int* roots_in_block) {
    const int roots = __syncthreads_count(forest.has_item() && forest.flatten(item()) == item());
    if (threadIdx.x == 0) {
        roots_in_block[blockIdx.x] = roots;
    }
}

/// One block turns each count into the sum of those before it.
__global__ void sum_counts(int n, int* counts) {
    __shared__ int sums[block_size];
    const int thread = threadIdx.x;
    const int share = (n + block_size - 1) / block_size;
    const int end = min(n, (thread + 1) * share);
    int sum = 0;
    for (int at = thread * share; at < end; ++at) {
        sum += counts[at];
    }
    sums[thread] = sum;
    __syncthreads();
    int before = 0;
    for (int other = 0; other < thread; ++other) {
        before += sums[other];
    }
    for (int at = thread * share; at < end; ++at) {
        const int count = counts[at];
        counts[at] = before;
        before += count;
    }
}

__global__ void number_roots(Forest forest, const int* roots_before_block) {
    __shared__ bool is_root[block_size];
    const int thread = threadIdx.x;
    is_root[thread] = forest.has_item() && forest.parents[item()] == item();
    __syncthreads();
    if (is_root[thread]) {
        int number = roots_before_block[blockIdx.x];
        for (int other = 0; other <= thread; ++other) {
            number += is_root[other];
        }
        forest.tallies[item()] = number;
    }
}

__global__ void paint_labels(Forest forest, int* labels) {
    if (const int at = item(); at < forest.rows * forest.cols) {
        labels[at] = forest.has(at) ? forest.tallies[forest.parents[at]] : 0;
    }
}

}  // namespace

#pragma tutti variant(select_regions) target(cuda) async
void select_regions_cuda(int rows, int cols, const uint8_t* mask, const uint8_t* seeds, uint8_t* kept) {
    const Forest forest = grow_forest(rows, cols, mask, true);
    launch(tally_seeds, rows * cols, forest, seeds);
    launch(paint_mask, rows * cols, forest, 1, 1, kept);
}

#pragma tutti variant(filter_areas) target(cuda) async
void filter_areas_cuda(int rows, int cols, int least, int most, const uint8_t* mask, uint8_t* kept) {
    const Forest forest = grow_forest(rows, cols, mask, true);
    launch(tally_areas, rows * cols, forest);
    launch(paint_mask, rows * cols, forest, least, most, kept);
}

#pragma tutti variant(fill_holes) target(cuda) async
void fill_holes_cuda(int rows, int cols, const uint8_t* mask, uint8_t* filled) {
    const Forest forest = grow_forest(rows, cols, mask, false);
    launch(tally_ways_out, rows * cols, forest);
    launch(paint_mask, rows * cols, forest, 0, 0, filled);
}

#pragma tutti variant(label_regions) target(cuda) async
void label_regions_cuda(int rows, int cols, const uint8_t* mask, int* labels) {
    const int n = rows * cols;
    const int blocks = (n + block_size - 1) / block_size;
    const Forest forest = grow_forest(rows, cols, mask, true, blocks);
    int* counts = forest.tallies + n;
    launch(count_roots, n, forest, counts);
    launch_blocks(sum_counts, 1, block_size, blocks, counts);
    launch(number_roots, n, forest, counts);
    launch(paint_labels, n, forest, labels);
}

}  // namespace pathology
