// The little that the benchmarks need of a device, so that each is written once for CUDA and OpenCL.
// The words are OpenCL's: an item is CUDA's thread, a group its block, and local memory its shared memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace tutti::runtime::devices {

using Word = std::uint32_t;

/// The most local memory that a kernel asks for.
inline constexpr std::size_t needed_local_bytes = std::size_t{16} << 10U;

struct Traits {
    bool is_cpu = false;
    std::size_t compute_units = 1;
    std::size_t free_bytes = 0;  ///< all of its memory, where the driver does not say
    std::size_t largest_buffer_bytes = 0;
    std::size_t cache_bytes = 0;
    std::size_t widest_vector = 1;  ///< the lanes that its language has
    /// The widths that suit it, which are those of the essential module. A GPU computes on single lanes, but
    /// loads four at once.
    std::size_t stream_width = 4;
    std::size_t float_width = 1;
    std::size_t double_width = 1;
    bool has_double = false;
    bool has_images = false;
    bool has_local_memory = false;
};

/// Points to whatever the driver knows a buffer or an image by. It must not outlive its accelerator.
using Memory = std::shared_ptr<void>;

/// Its accelerator owns it.
struct Kernel {
    std::string name;
    void* handle = nullptr;
    std::size_t largest_group = 1;
};

struct Grid {
    std::size_t groups = 1;
    std::size_t group_size = 1;

    std::size_t items() const { return groups * group_size; }
};

using Argument = std::variant<Memory, Word, float, double>;
using Arguments = std::vector<Argument>;

/// Work is done in order. Every fault is a std::runtime_error.
class Accelerator {
public:
    virtual ~Accelerator() = default;

    virtual const Traits& traits() const = 0;
    /// `module` is the stem of a file in kernels/, which is compiled at its first use.
    virtual Kernel kernel(const std::string& module, const std::string& name) = 0;

    virtual Memory buffer(std::size_t bytes) = 0;
    virtual Memory square_image(std::span<const Word> texels, std::size_t side) = 0;
    /// Points into the host's memory.
    virtual std::shared_ptr<void> pinned(std::size_t bytes) = 0;

    /// These may return before they are done.
    virtual void launch(const Kernel& kernel, Grid grid, const Arguments& arguments) = 0;
    virtual void clear(const Memory& buffer, std::size_t bytes) = 0;
    virtual void copy(const Memory& to, const Memory& from, std::size_t bytes) = 0;

    /// These wait.
    virtual void upload(const Memory& to, const void* from, std::size_t bytes) = 0;
    virtual void download(void* to, const Memory& from, std::size_t offset_bytes, std::size_t bytes) = 0;
    virtual void finish() = 0;
};

/// Each throws if there is no such device, or if Tutti was built without its kind.
std::unique_ptr<Accelerator> open_cuda(int number);
std::unique_ptr<Accelerator> open_opencl(int number);

}  // namespace tutti::runtime::devices
