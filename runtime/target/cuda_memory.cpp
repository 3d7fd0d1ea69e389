#include "target/cuda_memory.hpp"

#include "tutti/error.hpp"

#ifdef TUTTI_HAS_CUDA
#include "target/cuda_calls.hpp"
#include "target/cuda_context.hpp"

namespace tutti::runtime {
namespace {

void check(cudaError_t status) {
    if (!succeeds(status)) {
        throw Error(std::string("CUDA: ") + cudaGetErrorString(status));
    }
}

}  // namespace

int current_cuda_device() {
    int device = 0;
    check(cudaGetDevice(&device));
    return device;
}

int cuda_device_of(std::uintptr_t begin, std::size_t bytes) {
    cudaPointerAttributes attributes{};
    for (const std::uintptr_t address : {begin + bytes - 1, begin}) {
        check(cudaPointerGetAttributes(&attributes, reinterpret_cast<const void*>(address)));
        if (attributes.type != cudaMemoryTypeDevice && attributes.type != cudaMemoryTypeManaged) {
            throw Error(
                "adopt_cuda() is given an array that is not wholly in a GPU's memory; for the host's, use "
                "adopt()");
        }
    }
    return attributes.device;
}

std::uintptr_t allocate_on_cuda(std::size_t bytes) {
    void* address = nullptr;
    check(cudaMalloc(&address, bytes));
    return reinterpret_cast<std::uintptr_t>(address);
}

void copy_with_cuda(int device, Rows to, Rows from, RowShape shape) {
    const InContext to_come_back_to(InContext::current());
    check(cudaSetDevice(device));
    check(enqueue_copy(to, from, shape, cudaStreamLegacy));
    check(cudaDeviceSynchronize());
}

void free_on_cuda(std::uintptr_t address) noexcept {
    dismiss(cudaFree(reinterpret_cast<void*>(address)));
}

void wait_for_cuda(int device) noexcept {
    const InContext to_come_back_to(InContext::current());
    if (succeeds(cudaSetDevice(device))) {
        dismiss(cudaDeviceSynchronize());
    }
}

}  // namespace tutti::runtime
#else
namespace tutti::runtime {

int current_cuda_device() {
    throw Error("CUDA: this build of StarPU has none, so a container cannot use a GPU's memory");
}

int cuda_device_of(std::uintptr_t /*begin*/, std::size_t /*bytes*/) {
    return current_cuda_device();
}

// Nothing gets this far without a device.
std::uintptr_t allocate_on_cuda(std::size_t /*bytes*/) {
    return 0;
}
void copy_with_cuda(int /*device*/, Rows /*to*/, Rows /*from*/, RowShape /*shape*/) {}
void free_on_cuda(std::uintptr_t /*address*/) noexcept {}
void wait_for_cuda(int /*device*/) noexcept {}

}  // namespace tutti::runtime
#endif
