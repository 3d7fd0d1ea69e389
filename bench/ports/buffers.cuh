// Memory for the hand-written CUDA versions. Like Tutti's, it comes from pools that outlive a run.
#pragma once

#include <cstdint>
#include <vector>

#include "../../descriptors/common/cuda.hpp"

/// A stream with its arrays. Copies of a step's few bytes go through pinned memory.
class Gpu {
public:
    Gpu() {
        cudaMemPool_t pool = nullptr;
        std::uint64_t keep_all = UINT64_MAX;
        check(cudaDeviceGetDefaultMemPool(&pool, 0));
        check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all));
    }

    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;

    ~Gpu() {
        for (void* array : arrays_) {
            cudaFreeAsync(array, stream);
        }
    }

    template <class T>
    T* allocate(std::size_t count) {
        check(cudaMallocAsync(&arrays_.emplace_back(), sizeof(T) * (count + 1), stream));
        return static_cast<T*>(arrays_.back());
    }

    template <class T>
    T* upload(const T* from, std::size_t count) {
        T* array = allocate<T>(count);
        send(from, array, count);
        return array;
    }

    template <class T>
    void send(const T* from, T* to, std::size_t count) {
        check(cudaMemcpyAsync(to, from, sizeof(T) * count, cudaMemcpyHostToDevice, stream));
    }

    template <class T>
    void fetch(const T* from, T* to, std::size_t count) {
        check(cudaMemcpyAsync(to, from, sizeof(T) * count, cudaMemcpyDeviceToHost, stream));
        check(cudaStreamSynchronize(stream));
    }

    /// One block for the process, which only grows.
    static double* pinned(std::size_t count) {
        static double* block = nullptr;
        static std::size_t capacity = 0;
        if (count > capacity) {
            check(cudaFreeHost(block));
            check(cudaMallocHost(&block, sizeof(double) * count));
            capacity = count;
        }
        return block;
    }

    const cudaStream_t stream = cudaStreamPerThread;

private:
    static void check(cudaError_t status) { tutti::library::check_cuda(status); }

    std::vector<void*> arrays_;
};
