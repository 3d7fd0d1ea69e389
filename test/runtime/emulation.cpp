#include "emulation.hpp"

#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>
#endif
#ifdef TUTTI_HAS_OPENCL
#include <CL/cl.h>
#endif

#include <cstring>
#include <memory>
#include <utility>

namespace {

[[maybe_unused]] std::size_t reach_bytes(const tutti_argument& argument) {
    const bool is_empty = argument.rows == 0 || argument.cols == 0;
    const auto reach = static_cast<std::size_t>((argument.rows - 1) * argument.row_stride + argument.cols);
    return is_empty ? 0 : reach * argument.element_bytes;
}

[[maybe_unused]] void check(int status) {
    if (status != 0) {
        throw std::runtime_error("the device reports error " + std::to_string(status));
    }
}

}  // namespace

#ifdef TUTTI_HAS_CUDA
namespace {

/// Pinned memory that is handed out in a ring. Only work on one stream touches it, so reuse is in order.
void* pinned_scratch(std::size_t bytes) {
    constexpr std::size_t ring_bytes = std::size_t{256} << 20U;
    static void* ring = nullptr;
    static std::size_t next = 0;
    if (ring == nullptr) {
        check(cudaMallocHost(&ring, ring_bytes));
    }
    next = next + bytes > ring_bytes ? 0 : next;
    return static_cast<char*>(ring) + std::exchange(next, (next + bytes + 63) / 64 * 64);
}

struct Launch {
    Body body;
    std::vector<tutti_argument> arguments;
    std::deque<std::vector<char>> values;
};

}  // namespace

Body on_cuda(const std::vector<tutti_parameter>& parameters, const Body& body) {
    return [=](Arguments device) {
        cudaStream_t stream = tutti::cuda_stream();
        auto launch = std::make_unique<Launch>(Launch{body, {device, device + parameters.size()}, {}});
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            const std::size_t bytes = reach_bytes(device[i]);
            void*& copy = launch->arguments[i].data;
            if (parameters[i].access == TUTTI_VALUE) {
                copy = std::memcpy(launch->values.emplace_back(bytes).data(), device[i].data, bytes);
            } else if (bytes > 0) {
                copy = pinned_scratch(bytes);
                check(cudaMemcpyAsync(copy, device[i].data, bytes, cudaMemcpyDeviceToHost, stream));
            }
        }
        const std::vector<tutti_argument> host = launch->arguments;
        const auto run = [](void* started) {
            const std::unique_ptr<Launch> owned(static_cast<Launch*>(started));
            owned->body(owned->arguments.data());
        };
        check(cudaLaunchHostFunc(stream, run, launch.release()));
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (parameters[i].access > TUTTI_READ && reach_bytes(device[i]) > 0) {
                const std::size_t pitch =
                    static_cast<std::size_t>(host[i].row_stride) * host[i].element_bytes;
                check(cudaMemcpy2DAsync(device[i].data, pitch, host[i].data, pitch,
                                        static_cast<std::size_t>(host[i].cols) * host[i].element_bytes,
                                        static_cast<std::size_t>(host[i].rows), cudaMemcpyHostToDevice,
                                        stream));
            }
        }
    };
}
#else
Body on_cuda(const std::vector<tutti_parameter>& /*parameters*/, const Body& /*body*/) {
    return [](Arguments) { throw std::logic_error("this build has no CUDA"); };
}
#endif

#ifdef TUTTI_HAS_OPENCL
Body on_opencl(const std::vector<tutti_parameter>& parameters, const Body& body) {
    return [=](Arguments device) {
        cl_command_queue queue = tutti::opencl_queue();
        std::vector<tutti_argument> host(device, device + parameters.size());
        std::vector<std::vector<char>> copies(parameters.size());
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (parameters[i].access != TUTTI_VALUE && reach_bytes(device[i]) > 0) {
                copies[i].resize(reach_bytes(device[i]));
                host[i].data = copies[i].data();
                check(clEnqueueReadBuffer(queue, static_cast<cl_mem>(device[i].data), CL_TRUE, 0,
                                          copies[i].size(), copies[i].data(), 0, nullptr, nullptr));
            }
        }
        body(host.data());
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            if (parameters[i].access > TUTTI_READ && !copies[i].empty()) {
                check(clEnqueueWriteBuffer(queue, static_cast<cl_mem>(device[i].data), CL_TRUE, 0,
                                           copies[i].size(), copies[i].data(), 0, nullptr, nullptr));
            }
        }
    };
}
#else
Body on_opencl(const std::vector<tutti_parameter>& /*parameters*/, const Body& /*body*/) {
    return [](Arguments) { throw std::logic_error("this build has no OpenCL"); };
}
#endif

void copy_on([[maybe_unused]] tutti_target target, void* to, void* from, std::size_t bytes) {
#ifdef TUTTI_HAS_CUDA
    if (target == TUTTI_CUDA) {
        return check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, tutti::cuda_stream()));
    }
#endif
#ifdef TUTTI_HAS_OPENCL
    if (target == TUTTI_OPENCL) {
        return check(clEnqueueCopyBuffer(tutti::opencl_queue(), static_cast<cl_mem>(from),
                                         static_cast<cl_mem>(to), 0, 0, bytes, 0, nullptr, nullptr));
    }
#endif
    std::memcpy(to, from, bytes);
}
