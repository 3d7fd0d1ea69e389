// Spreads a wave on a GPU, in one kernel that keeps a queue of square patches. In each round a block takes a
// patch into shared memory, settles it, and queues for the next round the neighbours that it could raise.
//
// A block may read a neighbour's edge while that is being raised. It then misses an offer, but the neighbour
// sees as much, and queues it again.
#pragma once

#include "launch.cuh"
#include "waves.hpp"

namespace pathology {

constexpr int patch_side = 32;
constexpr int framed_side = patch_side + 2;
/// Odd, so that a column's cells lie in different banks.
constexpr int patch_pitch = framed_side + 1;
/// A warp for each direction.
constexpr int patch_threads = 4 * patch_side;

struct PatchQueue {
    int across;
    int patches;
    int* memory;

    PatchQueue(int rows, int cols)
        : across((cols - 1) / patch_side + 1),
          patches(across * ((rows - 1) / patch_side + 1)),
          memory(nullptr) {}

    int ints() const { return 3 + 3 * patches; }

    /// One is read in a round, one is added to, and the third is cleared.
    __device__ int* length(int round) const { return memory + round % 3; }
    __device__ int* latest_round(int patch) const { return memory + 3 + patch; }
    __device__ volatile int* entries(int round) const { return memory + 3 + (1 + round % 2) * patches; }

    __device__ void add(int round, int patch) const {
        if (atomicExch(latest_round(patch), round) != round) {
            entries(round)[atomicAdd(length(round), 1)] = patch;
        }
    }
};

template <class Rule>
struct Patch {
    int values[framed_side * patch_pitch];
    int ground[framed_side * patch_pitch];

    __device__ int offer(int from, int to) const {
        return Rule::offer(static_cast<const volatile int*>(values)[from], ground[from], ground[to]);
    }

    /// Each warp crosses the patch from its own side. If none raises anything, all eight neighbours were
    /// tried.
    __device__ bool sweep() {
        const int warp = threadIdx.x / patch_side;
        const int lane = threadIdx.x % patch_side;
        const int aside = warp < 2 ? 1 : patch_pitch;
        const int along = warp < 2 ? patch_pitch : 1;
        const int ahead = warp % 2 == 0 ? along : -along;
        int at = (1 + lane) * aside + (warp % 2 == 0 ? 1 : patch_side) * along;
        bool has_raised = false;
        for (int step = 0; step < patch_side; ++step, at += ahead) {
            const int behind = at - ahead;
            const int best =
                max(offer(behind, at), max(offer(behind - aside, at), offer(behind + aside, at)));
            if (best > static_cast<volatile int*>(values)[at]) {
                atomicMax(&values[at], best);
                has_raised = true;
            }
            __syncwarp();
        }
        return has_raised;
    }

    /// Whether the patch could raise this cell of its frame.
    __device__ bool could_raise(int x, int y) const {
        int best = 0;
        for (int from_y = max(y - 1, 1); from_y <= min(y + 1, patch_side); ++from_y) {
            for (int from_x = max(x - 1, 1); from_x <= min(x + 1, patch_side); ++from_x) {
                best = max(best, offer(from_y * patch_pitch + from_x, y * patch_pitch + x));
            }
        }
        return best > values[y * patch_pitch + x];
    }
};

template <class Rule>
__device__ void settle_patch(int rows, int cols, const typename Rule::Ground* ground,
                             typename Rule::Value* values, const PatchQueue& queue, int round, int number) {
    __shared__ Patch<Rule> patch;
    const int left = number % queue.across * patch_side - 1;
    const int top = number / queue.across * patch_side - 1;
    for (int cell = threadIdx.x; cell < framed_side * framed_side; cell += patch_threads) {
        const int x = left + cell % framed_side;
        const int y = top + cell / framed_side;
        const int at = cell / framed_side * patch_pitch + cell % framed_side;
        const bool is_inside = x >= 0 && x < cols && y >= 0 && y < rows;
        // From the cache that all blocks share.
        patch.values[at] = is_inside ? __ldcg(&values[y * cols + x]) : 0;
        patch.ground[at] = is_inside ? ground[y * cols + x] : 0;
    }
    __syncthreads();
    bool has_changed = false;
    while (__syncthreads_or(patch.sweep()) != 0) {
        has_changed = true;
    }
    // The first round settles every patch against what the others began with.
    for (int cell = threadIdx.x; has_changed && cell < framed_side * framed_side; cell += patch_threads) {
        const int in_x = cell % framed_side;
        const int in_y = cell / framed_side;
        const int x = left + in_x;
        const int y = top + in_y;
        if (x < 0 || x >= cols || y < 0 || y >= rows) {
            continue;
        }
        if (in_x >= 1 && in_x <= patch_side && in_y >= 1 && in_y <= patch_side) {
            values[y * cols + x] = patch.values[in_y * patch_pitch + in_x];
        } else if (patch.could_raise(in_x, in_y)) {
            queue.add(round + 1, y / patch_side * queue.across + x / patch_side);
        }
    }
    __syncthreads();
}

template <class Rule>
__global__ void __launch_bounds__(patch_threads)
    spread_patches(int rows, int cols, const typename Rule::Ground* ground, typename Rule::Value* values,
                   PatchQueue queue) {
    for (int round = 0, length = queue.patches; length > 0; ++round) {
        if (item() == 0) {
            *queue.length(round + 2) = 0;
        }
        for (int entry = blockIdx.x; entry < length; entry += gridDim.x) {
            settle_patch<Rule>(rows, cols, ground, values, queue, round,
                               round == 0 ? entry : queue.entries(round)[entry]);
        }
        meet_other_blocks();
        length = *static_cast<volatile int*>(queue.length(round + 1));
    }
}

/// `memory` has room for the queue's ints.
template <class Rule>
void spread(int rows, int cols, const typename Rule::Ground* ground, typename Rule::Value* values,
            PatchQueue queue, int* memory) {
    queue.memory = memory;
    check(cudaMemsetAsync(memory, 0, queue.ints() * sizeof(int), tutti::cuda_stream()));
    launch_together(spread_patches<Rule>, queue.patches, patch_threads, rows, cols, ground, values, queue);
}

}  // namespace pathology
