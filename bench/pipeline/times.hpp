// What each of a tile's calls takes, and the link, with no scheduler in the way.
#pragma once

#include <vector>

#include "workload.hpp"

/// Means over the images, in seconds, for each call of the graph.
using CallSeconds = std::vector<double>;

struct GpuTimes {
    CallSeconds back_to_back;
    CallSeconds awaited;  ///< a launch and a wait for it, which is what a scheduler sees
    double latency_seconds = 0;
    double up_bytes_per_second = 0;
    double down_bytes_per_second = 0;
};

struct Times {
    int cores = 0;  ///< those that drive no GPU
    int gpus = 0;
    CallSeconds on_busy_core;
    CallSeconds on_lone_core;
    GpuTimes gpu;
};

/// While that many threads each work through tiles of their own. No runtime's workers may be spinning.
CallSeconds time_on_cores(const Workload& workload, int threads);

/// On the first CUDA worker of a plain StarPU, with KeptStates.
GpuTimes time_on_gpu(const Workload& workload);
