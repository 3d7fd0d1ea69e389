// Memory that variants borrow for one call. It is pooled, since a device's allocator takes as long as many
// kernels, and fresh pages on the host must be faulted in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace tutti::runtime {

class Space;

struct Buffer {
    std::uintptr_t address = 0;  ///< or a cl_mem
    std::size_t bytes = 0;
};

/// Allocates in the space, if need be at the cost of what no running call uses. On the thread that has the
/// device. Throws a std::runtime_error that gives the size.
Buffer allocate_for_variant(Space& space, std::size_t bytes);

/// Any thread may use it. A device does its work in order, so a buffer may come back while a kernel uses it.
class ScratchPool {
public:
    explicit ScratchPool(Space& space) : space_(space) {}

    /// Adds the buffer to `borrowed`, which the threads of a team may share. Throws as
    /// allocate_for_variant().
    std::uintptr_t lend(std::size_t bytes, std::vector<Buffer>& borrowed);
    void take_back(std::vector<Buffer>& borrowed) noexcept;

    /// Frees what is not lent.
    void empty() noexcept;

private:
    struct Idle {
        Buffer buffer;
        std::uint64_t since = 0;  ///< counts loans

        std::size_t bytes() const { return buffer.bytes; }
    };

    Space& space_;
    std::vector<Idle> idle_;
    std::uint64_t loans_ = 0;
};

}  // namespace tutti::runtime
