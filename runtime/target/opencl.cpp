#include <fmt/core.h>
#include <starpu.h>
#include <starpu_opencl.h>

#include <array>
#include <cstring>
#include <map>
#include <mutex>

#include "target/space.hpp"

namespace tutti::runtime {
namespace {

void check(cl_int status, const std::string& doing) {
    if (status != CL_SUCCESS) {
        throw std::runtime_error(fmt::format("OpenCL: {}: {}", doing, starpu_opencl_error_string(status)));
    }
}

/// OpenCL gives the size of a text first, and then the text.
template <class Ask>
std::string text_from(Ask ask) {
    std::size_t size = 0;
    check(ask(0, nullptr, &size), "asking for a text");
    std::string text(size, '\0');
    check(ask(size, text.data(), nullptr), "asking for a text");
    text.resize(text.find_last_not_of(std::string_view("\0\n ", 3)) + 1);
    return text;
}

cl_device_id device_of(int worker) {
    cl_device_id device = nullptr;
    starpu_opencl_get_device(starpu_worker_get_devid(worker), &device);
    return device;
}

template <class Value>
Value ask_device(cl_device_id device, cl_device_info what) {
    Value value{};
    check(clGetDeviceInfo(device, what, sizeof value, &value, nullptr), "asking for the device's limits");
    return value;
}

/// Before OpenCL 1.2, a device without them refuses the question.
bool has_doubles(cl_device_id device) {
    cl_device_fp_config features = 0;
    return clGetDeviceInfo(device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof features, &features, nullptr) ==
               CL_SUCCESS &&
           features != 0;
}

Space::Facts facts_of(int worker) {
    cl_device_id device = device_of(worker);
    const unsigned node = starpu_worker_get_memory_node(worker);
    // StarPU's limit is whatever STARPU_LIMIT_OPENCL_MEM says, and -1 for none.
    const auto capacity = std::min<std::size_t>(static_cast<std::size_t>(starpu_memory_get_total(node)),
                                                ask_device<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE));
    const std::string name = text_from([&](std::size_t size, void* text, std::size_t* needed) {
        return clGetDeviceInfo(device, CL_DEVICE_NAME, size, text, needed);
    });
    return {SpaceKind::opencl,
            "opencl: " + name,
            node,
            worker,
            starpu_worker_get_devid(worker),
            capacity,
            ask_device<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE)};
}

/// A failed release leaves nothing to be done.
void dismiss(cl_int /*status*/) {}

using Triple = std::array<std::size_t, 3>;

cl_mem buffer_of(Rows rows) {
    return reinterpret_cast<cl_mem>(rows.buffer);
}

Triple origin_of(Rows rows) {
    return {rows.offset % rows.pitch, rows.offset / rows.pitch, 0};
}

class OpenClSpace final : public Space {
public:
    explicit OpenClSpace(int worker)
        : Space(facts_of(worker)), index_(starpu_worker_get_devid(worker)), device_(device_of(worker)) {
        starpu_opencl_get_context(index_, &context_);
        starpu_opencl_get_queue(index_, &starpu_queue_);
        // StarPU's queue runs out of order where it can, which kernels of several steps do not expect.
        cl_int status = CL_SUCCESS;
        queue_ = clCreateCommandQueue(context_, device_, 0, &status);
        check(status, "making a queue");
    }

    ~OpenClSpace() override {
        for (auto& [variant, program] : programs_) {
            for (auto& [name, kernel] : program.kernels) {
                dismiss(clReleaseKernel(kernel));
            }
            dismiss(clReleaseProgram(program.by_device.programs[index_]));
        }
        dismiss(clReleaseCommandQueue(queue_));
    }

    // Double precision is optional, and many integrated GPUs lack it. Only the compiler knows who needs it.
    bool suits(const tutti_variant& variant) override {
        if (has_doubles_ || variant.opencl == nullptr || variant.opencl->source == nullptr ||
            std::strstr(variant.opencl->source, "double") == nullptr) {
            return true;
        }
        try {
            dismiss(clReleaseProgram(build(variant)));
            return true;
        } catch (const std::runtime_error& fault) {
            // Any other fault is for the first call to report, with the compiler's log.
            return std::strstr(fault.what(), "fp64") == nullptr &&
                   std::strstr(fault.what(), "double") == nullptr;
        }
    }

    void load(const tutti_variant& variant) override {
        if (variant.opencl != nullptr) {
            program_of(variant);
        }
    }

    void enter(const tutti_variant& variant, tutti_entry entry, const tutti_argument* arguments,
               int /*threads*/) override {
        const tutti_opencl* opencl = variant.opencl;
        if (opencl == nullptr ||
            (!opencl->program_global && !opencl->kernel_global && !opencl->queue_global)) {
            entry(arguments);
            return;
        }
        // Devices take turns with the globals, but only while the variant enqueues.
        static std::recursive_mutex globals_mutex;
        const std::lock_guard guard(globals_mutex);
        if (opencl->program_global != nullptr) {
            *opencl->program_global = &program_of(variant).by_device;
        }
        if (opencl->kernel_global != nullptr && opencl->kernel_name != nullptr) {
            *opencl->kernel_global = opencl_kernel(variant, opencl->kernel_name);
        }
        if (opencl->queue_global != nullptr) {
            *opencl->queue_global = queue_;
        }
        entry(arguments);
    }

    void finish() override {
        check(clFinish(queue_), "finishing the queue");
        check(clFinish(starpu_queue_), "finishing the queue");
    }

    bool has_addresses() const override { return false; }

    std::uintptr_t allocate(std::size_t bytes) override {
        cl_int status = CL_SUCCESS;
        cl_mem buffer = clCreateBuffer(context_, CL_MEM_READ_WRITE, bytes, nullptr, &status);
        check(status, fmt::format("allocating {} bytes", bytes));
        return reinterpret_cast<std::uintptr_t>(buffer);
    }

    void release(std::uintptr_t buffer) noexcept override {
        dismiss(clReleaseMemObject(buffer_of({buffer})));
    }

    void copy_within(Rows to, Rows from, RowShape shape) override {
        // Work on StarPU's queue is not ordered with ours, so nothing may be left running on either.
        finish();
        const Triple region = {shape.row_bytes, shape.rows, 1};
        check(shape.rows == 1
                  ? clEnqueueCopyBuffer(queue_, buffer_of(from), buffer_of(to), from.offset, to.offset,
                                        shape.row_bytes, 0, nullptr, nullptr)
                  : clEnqueueCopyBufferRect(queue_, buffer_of(from), buffer_of(to), origin_of(from).data(),
                                            origin_of(to).data(), region.data(), from.pitch, 0, to.pitch, 0,
                                            0, nullptr, nullptr),
              "copying on the device");
        finish();
    }

    void upload(Rows to, Rows from, RowShape shape) override {
        const Triple region = {shape.row_bytes, shape.rows, 1};
        check(clEnqueueWriteBufferRect(queue_, buffer_of(to), CL_TRUE, origin_of(to).data(),
                                       origin_of(from).data(), region.data(), to.pitch, 0, from.pitch, 0,
                                       reinterpret_cast<const void*>(from.buffer), 0, nullptr, nullptr),
              "copying to the device");
        // A blocking write may return before the data has reached the device.
        check(clFinish(queue_), "copying to the device");
    }

    void download(Rows to, Rows from, RowShape shape) override {
        const Triple region = {shape.row_bytes, shape.rows, 1};
        check(clEnqueueReadBufferRect(queue_, buffer_of(from), CL_TRUE, origin_of(from).data(),
                                      origin_of(to).data(), region.data(), from.pitch, 0, to.pitch, 0,
                                      reinterpret_cast<void*>(to.buffer), 0, nullptr, nullptr),
              "copying from the device");
    }

    void* opencl_queue() override { return queue_; }

    void* opencl_kernel(const tutti_variant& variant, const char* name) override {
        Program& program = program_of(variant);
        auto found = program.kernels.find(name);
        if (found == program.kernels.end()) {
            cl_int status = CL_SUCCESS;
            cl_kernel kernel = clCreateKernel(program.by_device.programs[index_], name, &status);
            check(status, fmt::format("looking for the kernel '{}'", name));
            found = program.kernels.emplace(name, kernel).first;
        }
        return found->second;
    }

private:
    struct Program {
        starpu_opencl_program by_device{};  ///< the form that PEPPHER's program global points to
        std::map<std::string, cl_kernel, std::less<>> kernels;
    };

    Program& program_of(const tutti_variant& variant) {
        auto found = programs_.find(&variant);
        if (found == programs_.end()) {
            cl_program built = build(variant);
            found = programs_.try_emplace(&variant).first;
            found->second.by_device.programs[index_] = built;
        }
        return found->second;
    }

    cl_program build(const tutti_variant& variant) {
        if (variant.opencl == nullptr || variant.opencl->source == nullptr) {
            throw std::runtime_error("it has no kernel source; list a .cl file in its descriptor");
        }
        const char* source = variant.opencl->source;
        cl_int status = CL_SUCCESS;
        cl_program program = clCreateProgramWithSource(context_, 1, &source, nullptr, &status);
        check(status, "reading the kernel source");
        status = clBuildProgram(program, 1, &device_, variant.opencl->options, nullptr, nullptr);
        if (status != CL_SUCCESS) {
            const std::string log = text_from([&](std::size_t size, void* text, std::size_t* needed) {
                return clGetProgramBuildInfo(program, device_, CL_PROGRAM_BUILD_LOG, size, text, needed);
            });
            dismiss(clReleaseProgram(program));
            throw std::runtime_error("its kernels do not build:\n" +
                                     (log.empty() ? starpu_opencl_error_string(status) : log));
        }
        return program;
    }

    int index_;
    cl_device_id device_;
    bool has_doubles_ = has_doubles(device_);
    cl_context context_ = nullptr;
    cl_command_queue queue_ = nullptr;
    cl_command_queue starpu_queue_ = nullptr;
    std::map<const tutti_variant*, Program> programs_;
};

}  // namespace

int count_opencl_devices(bool with_processors) {
    const cl_device_type types =
        CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_ACCELERATOR | (with_processors ? CL_DEVICE_TYPE_CPU : 0);
    std::array<cl_platform_id, 16> platforms{};
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(platforms.size(), platforms.data(), &platform_count) != CL_SUCCESS) {
        return 0;
    }
    cl_uint total = 0;
    for (std::size_t index = 0; index < std::min<std::size_t>(platform_count, platforms.size()); ++index) {
        cl_uint count = 0;
        total += clGetDeviceIDs(platforms[index], types, 0, nullptr, &count) == CL_SUCCESS ? count : 0;
    }
    return std::min(static_cast<int>(total), STARPU_MAXOPENCLDEVS);
}

std::unique_ptr<Space> make_opencl_space(int worker) {
    return std::make_unique<OpenClSpace>(worker);
}

}  // namespace tutti::runtime
