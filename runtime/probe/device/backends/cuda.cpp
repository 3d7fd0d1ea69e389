// CUDA through its driver, which in every version can load a module from memory and find kernels by name.
// The driver is looked up at run time, so that the program also starts on a machine without one.
#include <cuda.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include <map>
#include <stdexcept>

#include "probe/device/accelerator.hpp"
#include "probe/device/backends/embedded.hpp"

// cuda.h renames most functions to a version, as in cuMemAlloc_v2, so a name is expanded before it is quoted.
#define QUOTED(name) #name
#define DRIVER(name)                                                                            \
    ([] {                                                                                       \
        static const auto resolved = reinterpret_cast<decltype(&(name))>(symbol(QUOTED(name))); \
        return resolved;                                                                        \
    }())
#define CALL(name, ...) check(DRIVER(name)(__VA_ARGS__), #name)

namespace tutti::runtime::devices {
namespace {

void* symbol(const char* name) {
    static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
    if (library == nullptr) {
        throw std::runtime_error("CUDA's driver, libcuda.so.1, is not installed");
    }
    void* const found = dlsym(library, name);
    if (found == nullptr) {
        throw std::runtime_error(fmt::format("CUDA's driver is too old: it lacks {}", name));
    }
    return found;
}

void check(CUresult result, const char* call) {
    if (result != CUDA_SUCCESS) {
        const char* words = nullptr;
        const bool is_known = DRIVER(cuGetErrorString)(result, &words) == CUDA_SUCCESS;
        throw std::runtime_error(fmt::format("{} failed: {} ({})", call, is_known ? words : "unknown error",
                                             static_cast<int>(result)));
    }
}

/// A failed release leaves nothing to be done, and a broken context shows in the next call.
template <class Handle, class Release>
std::shared_ptr<Handle> owned(Handle handle, Release release) {
    return {new Handle(handle), [release = std::move(release)](const Handle* held) {
                static_cast<void>(release(*held));
                delete held;
            }};
}

CUdeviceptr address_of(const Memory& buffer) {
    return *static_cast<const CUdeviceptr*>(buffer.get());
}

class Cuda final : public Accelerator {
public:
    explicit Cuda(int number) {
        CALL(cuInit, 0);
        int count = 0;
        CALL(cuDeviceGetCount, &count);
        if (number < 0 || number >= count) {
            throw std::runtime_error(fmt::format("there is no CUDA device {}", number));
        }
        CUdevice device = 0;
        CALL(cuDeviceGet, &device, number);
        CUcontext context = nullptr;
        CALL(cuDevicePrimaryCtxRetain, &context, device);
        context_ = owned(device, DRIVER(cuDevicePrimaryCtxRelease));
        CALL(cuCtxSetCurrent, context);
        CUstream stream = nullptr;
        CALL(cuStreamCreate, &stream, CU_STREAM_NON_BLOCKING);
        stream_ = owned(stream, DRIVER(cuStreamDestroy));
        read_traits(device);
    }

    const Traits& traits() const override { return traits_; }

    Kernel kernel(const std::string& module, const std::string& name) override {
        if (!modules_.contains(module)) {
            CUmodule loaded = nullptr;
            CALL(cuModuleLoadData, &loaded, cuda_binaries().at(module).data());
            modules_[module] = owned(loaded, DRIVER(cuModuleUnload));
        }
        CUfunction function = nullptr;
        CALL(cuModuleGetFunction, &function, *modules_[module], name.c_str());
        int largest_group = 0;
        CALL(cuFuncGetAttribute, &largest_group, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function);
        return {name, function, static_cast<std::size_t>(largest_group)};
    }

    Memory buffer(std::size_t bytes) override {
        CUdeviceptr address = 0;
        CALL(cuMemAlloc, &address, bytes);
        return owned(address, DRIVER(cuMemFree));
    }

    Memory square_image(std::span<const Word> texels, std::size_t side) override {
        const CUDA_ARRAY_DESCRIPTOR shape = {side, side, CU_AD_FORMAT_UNSIGNED_INT32, 1};
        CUarray created = nullptr;
        CALL(cuArrayCreate, &created, &shape);
        const auto array = owned(created, DRIVER(cuArrayDestroy));

        CUDA_MEMCPY2D rows{};
        rows.srcMemoryType = CU_MEMORYTYPE_HOST;
        rows.srcHost = texels.data();
        rows.srcPitch = rows.WidthInBytes = side * sizeof(Word);
        rows.Height = side;
        rows.dstMemoryType = CU_MEMORYTYPE_ARRAY;
        rows.dstArray = created;
        CALL(cuMemcpy2DAsync, &rows, *stream_);
        finish();

        CUDA_RESOURCE_DESC resource{};
        resource.resType = CU_RESOURCE_TYPE_ARRAY;
        resource.res.array.hArray = created;
        CUDA_TEXTURE_DESC reading{};
        reading.flags = CU_TRSF_READ_AS_INTEGER;
        CUtexObject texture = 0;
        CALL(cuTexObjectCreate, &texture, &resource, &reading, nullptr);
        // The array lives as long as its texture.
        return owned(texture, [array, destroy = DRIVER(cuTexObjectDestroy)](CUtexObject held) {
            return destroy(held);
        });
    }

    std::shared_ptr<void> pinned(std::size_t bytes) override {
        void* host = nullptr;
        CALL(cuMemHostAlloc, &host, bytes, 0);
        return {owned(host, DRIVER(cuMemFreeHost)), host};
    }

    void launch(const Kernel& kernel, Grid grid, const Arguments& arguments) override {
        std::vector<void*> values;
        for (const Argument& argument : arguments) {
            const Memory* memory = std::get_if<Memory>(&argument);
            const auto address = [](const auto& value) -> const void* { return &value; };
            values.push_back(memory != nullptr ? memory->get()
                                               : const_cast<void*>(std::visit(address, argument)));
        }
        CALL(cuLaunchKernel, static_cast<CUfunction>(kernel.handle), static_cast<unsigned>(grid.groups), 1, 1,
             static_cast<unsigned>(grid.group_size), 1, 1, 0, *stream_, values.data(), nullptr);
    }

    void clear(const Memory& buffer, std::size_t bytes) override {
        CALL(cuMemsetD8Async, address_of(buffer), 0, bytes, *stream_);
    }

    void copy(const Memory& to, const Memory& from, std::size_t bytes) override {
        CALL(cuMemcpyDtoDAsync, address_of(to), address_of(from), bytes, *stream_);
    }

    void upload(const Memory& to, const void* from, std::size_t bytes) override {
        CALL(cuMemcpyHtoDAsync, address_of(to), from, bytes, *stream_);
        finish();
    }

    void download(void* to, const Memory& from, std::size_t offset_bytes, std::size_t bytes) override {
        CALL(cuMemcpyDtoHAsync, to, address_of(from) + offset_bytes, bytes, *stream_);
        finish();
    }

    void finish() override { CALL(cuStreamSynchronize, *stream_); }

private:
    void read_traits(CUdevice device) {
        const auto attribute = [&](CUdevice_attribute which) {
            int value = 0;
            CALL(cuDeviceGetAttribute, &value, which, device);
            return static_cast<std::size_t>(value);
        };
        std::size_t total_bytes = 0;
        CALL(cuMemGetInfo, &traits_.free_bytes, &total_bytes);
        traits_.largest_buffer_bytes = traits_.free_bytes;
        traits_.compute_units = attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
        traits_.cache_bytes = attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
        traits_.widest_vector = 4;
        traits_.has_double = traits_.has_images = traits_.has_local_memory = true;
    }

    std::shared_ptr<CUdevice> context_;
    std::shared_ptr<CUstream> stream_;
    std::map<std::string, std::shared_ptr<CUmodule>> modules_;
    Traits traits_;
};

}  // namespace

std::unique_ptr<Accelerator> open_cuda(int number) {
    return std::make_unique<Cuda>(number);
}

}  // namespace tutti::runtime::devices
