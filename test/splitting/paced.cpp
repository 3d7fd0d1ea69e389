// Variants that sleep, and so run side by side on any number of cores.
#define FOR_OPENCL
#include <algorithm>
#include <chrono>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "pace.hpp"
#include "running.hpp"
#include "work.hpp"

namespace {

void sleep_for(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

/// Like a GPU, the device is as slow with 32 items as with the costliest of them.
template <bool IsDevice>
void toil(int n, const int* weights, int* y) {
    double cost = 0;
    for (int first = 0; first < n; first += 32) {
        const int* end = weights + std::min(first + 32, n);
        cost += IsDevice ? 32.0 * *std::max_element(weights + first, end)
                         : std::accumulate(weights + first, end, 0.0);
    }
    if (std::count(weights, weights + n, failing_weight.load()) > 0) {
        throw std::runtime_error("too heavy");
    }
    std::transform(weights, weights + n, y, [](int weight) { return weight + 1; });
    sleep_for(cost * (IsDevice ? device_seconds_per_cost : host_seconds_per_cost));
}

template <bool IsDevice>
void sweep(int n, const int* in, int* out) {
    work::blur(n, 1, 1, in, out);
    sleep_for(n * (IsDevice ? device_seconds_per_cost : host_seconds_per_cost));
}

}  // namespace

void toil_cpu(int n, const int* weights, int* y) {
    toil<false>(n, weights, y);
}

void toil_opencl(int n, const int* weights, int* y) {
    run<toil<true>>(n, weights, y);
}

void sweep_cpu(int n, const int* in, int* out) {
    sweep<false>(n, in, out);
}

void sweep_opencl(int n, const int* in, int* out) {
    run<sweep<true>>(n, in, out);
}
