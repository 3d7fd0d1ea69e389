// Any device of OpenCL 1.2 or later.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <stdexcept>
#include <type_traits>

#include "probe/device/accelerator.hpp"
#include "probe/device/backends/embedded.hpp"
#include "probe/opencl_devices.hpp"

#define CALL(name, ...) check(name(__VA_ARGS__), #name)
#define CREATE(name, release, ...) \
    created([&](cl_int* status) { return name(__VA_ARGS__, status); }, release, #name)

namespace tutti::runtime::devices {
namespace {

constexpr cl_image_format word_texels = {CL_R, CL_UNSIGNED_INT32};

template <class Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

void check(cl_int status, const char* call) {
    if (status != CL_SUCCESS) {
        throw std::runtime_error(fmt::format("{} failed with OpenCL error {}", call, status));
    }
}

/// A failed release leaves nothing to be done, and a broken context shows in the next call.
template <class Create, class Release>
auto created(Create create, Release release, const char* call) {
    cl_int status = CL_SUCCESS;
    const auto handle = create(&status);
    check(status, call);
    return Owned<decltype(handle)>(handle, std::move(release));
}

cl_mem handle_of(const Memory& memory) {
    return static_cast<cl_mem>(memory.get());
}

cl_device_id device_numbered(int number) {
    const std::vector<cl_device_id> all = all_opencl_devices();
    if (number < 0 || number >= std::ssize(all)) {
        throw std::runtime_error(fmt::format("there is no OpenCL device {}", number));
    }
    return all[static_cast<std::size_t>(number)];
}

class OpenCl final : public Accelerator {
public:
    explicit OpenCl(int number)
        : device_(device_numbered(number)),
          context_(CREATE(clCreateContext, clReleaseContext, nullptr, 1, &device_, nullptr, nullptr)),
          queue_(CREATE(clCreateCommandQueue, clReleaseCommandQueue, context_.get(), device_, 0)) {
        traits_.is_cpu = (info<cl_device_type>(CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) != 0;
        traits_.compute_units = std::max(info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS), 1U);
        traits_.free_bytes = info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
        traits_.largest_buffer_bytes = info<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        traits_.cache_bytes = info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
        traits_.widest_vector = 16;
        traits_.float_width = native_width(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
        traits_.double_width = native_width(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE);
        traits_.stream_width = std::max(traits_.stream_width, traits_.float_width);
        traits_.has_double = info<cl_device_fp_config>(CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
        traits_.has_images = info<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) == CL_TRUE && has_word_texels();
        // A driver may keep a little of it for itself.
        traits_.has_local_memory = info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE) > needed_local_bytes;
    }

    const Traits& traits() const override { return traits_; }

    Kernel kernel(const std::string& module, const std::string& name) override {
        if (!programs_.contains(module)) {
            programs_.emplace(module, build(module));
        }
        Owned<cl_kernel>& kept = kernels_[{module, name}];
        if (!kept) {
            kept = CREATE(clCreateKernel, clReleaseKernel, programs_[module].get(), name.c_str());
        }
        cl_kernel handle = kept.get();
        std::size_t largest_group = 0;
        CALL(clGetKernelWorkGroupInfo, handle, device_, CL_KERNEL_WORK_GROUP_SIZE, sizeof largest_group,
             &largest_group, nullptr);
        // There is room here for more dimensions than any device has.
        const std::size_t longest_side = info<std::array<std::size_t, 16>>(CL_DEVICE_MAX_WORK_ITEM_SIZES)[0];
        return {name, handle, std::max<std::size_t>(std::min(largest_group, longest_side), 1)};
    }

    Memory buffer(std::size_t bytes) override {
        return CREATE(clCreateBuffer, clReleaseMemObject, context_.get(), CL_MEM_READ_WRITE, bytes, nullptr);
    }

    Memory square_image(std::span<const Word> texels, std::size_t side) override {
        cl_image_desc shape{};
        shape.image_type = CL_MEM_OBJECT_IMAGE2D;
        shape.image_width = shape.image_height = side;
        return CREATE(clCreateImage, clReleaseMemObject, context_.get(),
                      CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &word_texels, &shape,
                      const_cast<Word*>(texels.data()));
    }

    /// OpenCL has no word for pinning; this is what the drivers pin.
    std::shared_ptr<void> pinned(std::size_t bytes) override {
        const Memory memory = CREATE(clCreateBuffer, clReleaseMemObject, context_.get(),
                                     CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes, nullptr);
        const auto unmap = [memory, queue = queue_](void* host) {
            const cl_int status =
                clEnqueueUnmapMemObject(queue.get(), handle_of(memory), host, 0, nullptr, nullptr);
            return status == CL_SUCCESS ? clFinish(queue.get()) : status;
        };
        return CREATE(clEnqueueMapBuffer, unmap, queue_.get(), handle_of(memory), CL_TRUE,
                      CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr);
    }

    void launch(const Kernel& kernel, Grid grid, const Arguments& arguments) override {
        auto* const handle = static_cast<cl_kernel>(kernel.handle);
        for (cl_uint index = 0; index < arguments.size(); ++index) {
            const auto set = [&]<class Value>(const Value& value) {
                if constexpr (std::is_same_v<Value, Memory>) {
                    cl_mem memory = handle_of(value);
                    CALL(clSetKernelArg, handle, index, sizeof(cl_mem), static_cast<const void*>(&memory));
                } else {
                    CALL(clSetKernelArg, handle, index, sizeof value, &value);
                }
            };
            std::visit(set, arguments[index]);
        }
        const std::size_t items = grid.items();
        CALL(clEnqueueNDRangeKernel, queue_.get(), handle, 1, nullptr, &items, &grid.group_size, 0, nullptr,
             nullptr);
    }

    void clear(const Memory& buffer, std::size_t bytes) override {
        const Word zero = 0;
        CALL(clEnqueueFillBuffer, queue_.get(), handle_of(buffer), &zero, sizeof zero, 0, bytes, 0, nullptr,
             nullptr);
    }

    void copy(const Memory& to, const Memory& from, std::size_t bytes) override {
        CALL(clEnqueueCopyBuffer, queue_.get(), handle_of(from), handle_of(to), 0, 0, bytes, 0, nullptr,
             nullptr);
    }

    /// A blocking write may return as soon as the driver has its own copy.
    void upload(const Memory& to, const void* from, std::size_t bytes) override {
        CALL(clEnqueueWriteBuffer, queue_.get(), handle_of(to), CL_FALSE, 0, bytes, from, 0, nullptr,
             nullptr);
        finish();
    }

    void download(void* to, const Memory& from, std::size_t offset_bytes, std::size_t bytes) override {
        CALL(clEnqueueReadBuffer, queue_.get(), handle_of(from), CL_TRUE, offset_bytes, bytes, to, 0, nullptr,
             nullptr);
    }

    void finish() override { CALL(clFinish, queue_.get()); }

private:
    template <class Value>
    Value info(cl_device_info what) const {
        return opencl_info<Value>(device_, what);
    }

    std::size_t native_width(cl_device_info of_type) const {
        return std::bit_floor(std::clamp<std::size_t>(info<cl_uint>(of_type), 1, traits_.widest_vector));
    }

    bool has_word_texels() const {
        cl_uint count = 0;
        CALL(clGetSupportedImageFormats, context_.get(), CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, 0, nullptr,
             &count);
        std::vector<cl_image_format> formats(count);
        if (count > 0) {
            CALL(clGetSupportedImageFormats, context_.get(), CL_MEM_READ_ONLY, CL_MEM_OBJECT_IMAGE2D, count,
                 formats.data(), nullptr);
        }
        return std::ranges::any_of(formats, [](const cl_image_format& format) {
            return format.image_channel_order == word_texels.image_channel_order &&
                   format.image_channel_data_type == word_texels.image_channel_data_type;
        });
    }

    Owned<cl_program> build(const std::string& module) const {
        const Embedded sources = opencl_sources();
        const std::string source = fmt::format("{}{}{}{}", sources.at("dialect"), sources.at("chains"),
                                               sources.at("streams"), sources.at(module));
        const char* text = source.c_str();
        Owned<cl_program> program =
            CREATE(clCreateProgramWithSource, clReleaseProgram, context_.get(), 1, &text, nullptr);
        // Some drivers print their warnings among the tables.
        const std::string options = fmt::format(
            "-w -cl-std=CL1.2 -DHAS_DOUBLE={:d} -DHAS_IMAGES={:d} -DHAS_LOCAL_MEMORY={:d} "
            "-DSTREAM_WIDTH={} -DFLOAT_WIDTH={} -DDOUBLE_WIDTH={}",
            traits_.has_double, traits_.has_images, traits_.has_local_memory, traits_.stream_width,
            traits_.float_width, traits_.double_width);
        const cl_int status = clBuildProgram(program.get(), 1, &device_, options.c_str(), nullptr, nullptr);
        if (status != CL_SUCCESS) {
            throw std::runtime_error(
                fmt::format("the driver did not compile {}.cl (OpenCL error {}): {:.1000}", module, status,
                            log_of(program.get())));
        }
        return program;
    }

    std::string log_of(cl_program program) const {
        std::size_t bytes = 0;
        CALL(clGetProgramBuildInfo, program, device_, CL_PROGRAM_BUILD_LOG, 0, nullptr, &bytes);
        std::vector<char> log(bytes + 1);
        CALL(clGetProgramBuildInfo, program, device_, CL_PROGRAM_BUILD_LOG, bytes, log.data(), nullptr);
        return log.data();
    }

    cl_device_id device_;
    Owned<cl_context> context_;
    Owned<cl_command_queue> queue_;
    std::map<std::string, Owned<cl_program>> programs_;
    std::map<std::pair<std::string, std::string>, Owned<cl_kernel>> kernels_;
    Traits traits_;
};

}  // namespace

std::unique_ptr<Accelerator> open_opencl(int number) {
    return std::make_unique<OpenCl>(number);
}

}  // namespace tutti::runtime::devices
