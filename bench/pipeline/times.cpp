#include "times.hpp"

#include <atomic>
#include <exception>
#include <future>
#include <memory>

#include "../baseline/plain_starpu.hpp"
#include "../common/timing.hpp"

namespace {

constexpr int samples = 3;

/// One thread's share. It goes on working until all have their times.
CallSeconds time_on_core(const Workload& workload, std::atomic<int>& unfinished) {
    const std::vector<Call>& calls = workload.graph.calls;
    HostTile tile(workload.graph);
    const auto time_tile = [&](const pathology::Image& image) {
        std::ranges::copy(image.rgb, tile.arrays[Graph::input].begin());
        CallSeconds seconds;
        for (const Call& call : calls) {
            seconds.push_back(seconds_of([&] { call.run(call.on_core, tile.addresses); }));
        }
        return seconds;
    };
    time_tile(workload.images[0]);
    CallSeconds means(calls.size());
    for (const pathology::Image& image : workload.images) {
        const std::array<CallSeconds, samples> runs = {time_tile(image), time_tile(image), time_tile(image)};
        for (std::size_t at = 0; at < calls.size(); ++at) {
            means[at] +=
                median({runs[0][at], runs[1][at], runs[2][at]}) / static_cast<double>(workload.images.size());
        }
    }
    for (--unfinished; unfinished > 0;) {
        time_tile(workload.images[0]);
    }
    return means;
}

}  // namespace

CallSeconds time_on_cores(const Workload& workload, int threads) {
    std::atomic<int> unfinished = threads;
    std::vector<std::future<CallSeconds>> shares(threads);
    for (std::future<CallSeconds>& share : shares) {
        share = std::async(std::launch::async, [&] {
            try {
                return time_on_core(workload, unfinished);
            } catch (const std::exception&) {
                unfinished = 0;
                throw;
            }
        });
    }
    CallSeconds means(workload.graph.calls.size());
    for (std::future<CallSeconds>& share : shares) {
        std::ranges::transform(share.get(), means, means.begin(),
                               [=](double seconds, double sum) { return sum + seconds / threads; });
    }
    return means;
}

#ifdef STARPU_USE_CUDA

namespace {

constexpr int in_a_row = 10;

void check(cudaError_t status) {
    if (status != cudaSuccess) {
        throw std::runtime_error(std::string("CUDA: ") + cudaGetErrorString(status));
    }
}

/// The time for each, when `count` are enqueued and then awaited.
template <class Enqueue>
double time_on_stream(int count, const Enqueue& enqueue) {
    std::vector<double> runs(1 + samples);
    for (double& seconds : runs) {
        seconds = seconds_of([&] {
            for (int made = 0; made < count; ++made) {
                enqueue();
            }
            check(cudaStreamSynchronize(starpu_cuda_get_local_stream()));
        });
    }
    return median({runs.begin() + 1, runs.end()}) / count;
}

void copy(void* to, const void* from, std::size_t bytes) {
    check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, starpu_cuda_get_local_stream()));
}

void time_link(void* on_gpu, std::size_t bytes, GpuTimes& times) {
    void* host = nullptr;
    check(cudaMallocHost(&host, bytes));
    const std::shared_ptr<void> owner(host, cudaFreeHost);
    const auto size = static_cast<double>(bytes);
    times.down_bytes_per_second = size / time_on_stream(in_a_row, [&] { copy(host, on_gpu, bytes); });
    times.up_bytes_per_second = size / time_on_stream(in_a_row, [&] { copy(on_gpu, host, bytes); });
    times.latency_seconds = time_on_stream(1, [&] { copy(on_gpu, host, 1); });
}

GpuTimes time_on_this_worker(const Workload& workload) {
    const Graph& graph = workload.graph;
    std::vector<std::shared_ptr<void>> owners;
    std::vector<void*> addresses;
    for (const Datum& datum : graph.data) {
        check(cudaMalloc(&addresses.emplace_back(), datum.bytes));
        owners.emplace_back(addresses.back(), cudaFree);
        if (!datum.constant.empty()) {
            copy(addresses.back(), datum.constant.data(), datum.bytes);
        }
    }
    GpuTimes times{CallSeconds(graph.calls.size()), CallSeconds(graph.calls.size())};
    const auto images = static_cast<double>(workload.images.size());
    for (const pathology::Image& image : workload.images) {
        copy(addresses[Graph::input], image.rgb.data(), image.rgb.size());
        for (std::size_t at = 0; at < graph.calls.size(); ++at) {
            // No call writes what it reads, so it can be repeated.
            const auto launch = [&] { graph.calls[at].run(graph.calls[at].on_gpu, addresses); };
            times.awaited[at] += time_on_stream(1, launch) / images;
            times.back_to_back[at] += time_on_stream(in_a_row, launch) / images;
        }
    }
    time_link(addresses[Graph::input], graph.data[Graph::input].bytes, times);
    return times;
}

}  // namespace

GpuTimes time_on_gpu(const Workload& workload) {
    struct Errand {
        std::packaged_task<GpuTimes()> task;
        std::atomic<bool> is_taken = false;
    } errand{std::packaged_task<GpuTimes()>([&] { return time_on_this_worker(workload); })};
    std::future<GpuTimes> times = errand.task.get_future();
    const auto run = [](void* erased) {
        if (auto& own = *static_cast<Errand*>(erased); !own.is_taken.exchange(true)) {
            own.task();
        }
    };
    starpu_execute_on_each_worker(run, &errand, STARPU_CUDA);
    if (!errand.is_taken) {
        throw std::runtime_error("StarPU has no CUDA worker");
    }
    return times.get();
}

#else

GpuTimes time_on_gpu(const Workload& /*workload*/) {
    throw std::runtime_error("StarPU has no CUDA");
}

#endif
