// A memory space and the way variants are entered in it: the host, a CUDA device or an OpenCL device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include "support/seconds.hpp"
#include "tutti/glue.h"

namespace tutti::runtime {

enum class SpaceKind { host, cuda, opencl };

/// Rows of bytes in one space. `buffer` is an address, or a cl_mem.
struct Rows {
    std::uintptr_t buffer = 0;
    std::size_t offset = 0;
    std::size_t pitch = 0;
};

struct RowShape {
    std::size_t row_bytes = 0;
    std::size_t rows = 0;
};

/// Numbers the work that a device was given without being waited for. Zero is none. Short calls that follow
/// each other may share one.
using Ticket = std::uint64_t;

/// The device can no longer be used by this process, and what it held is gone.
struct DeviceLost : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Unless noted, members are called on the space's worker, and throw std::runtime_error on a fault.
class Space {
public:
    struct Facts {
        SpaceKind kind = SpaceKind::host;
        std::string name;   ///< the same for like devices
        unsigned node = 0;  ///< StarPU's
        int worker = -1;    ///< StarPU's; the host has many
        std::size_t capacity_bytes = SIZE_MAX;
        std::size_t largest_buffer_bytes = SIZE_MAX;
    };

    explicit Space(Facts facts) : facts_(std::move(facts)) {}
    virtual ~Space() = default;
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;

    const Facts& facts() const { return facts_; }

    /// Does what a variant needs once on this device, so that no sample includes it.
    virtual void load(const tutti_variant& /*variant*/) {}

    /// Comes before a call's work. `predicted` is zero if unknown.
    virtual void announce(Seconds /*predicted*/) {}

    /// Calls one of the variant's functions by its target's conventions. Device work may still be running.
    virtual void enter(const tutti_variant& variant, tutti_entry entry, const tutti_argument* arguments,
                       int threads) = 0;

    /// Waits for all that has been entered.
    virtual void finish() {}

    /// Whether the variant may be left running while the next one is entered.
    virtual bool can_chain(const tutti_variant& /*variant*/) const { return false; }
    /// In place of finish(): a ticket for all that has been entered.
    virtual Ticket leave_running() { return 0; }
    /// The latest ticket whose work has ended.
    virtual Ticket poll() { return 0; }
    /// May be called on any thread, and leaves a fault for poll() to report.
    virtual void await(Ticket /*ticket*/) noexcept {}

    /// Whether a variant can be handed the inside of a buffer.
    virtual bool has_addresses() const { return true; }
    virtual std::uintptr_t allocate(std::size_t bytes) = 0;
    virtual void release(std::uintptr_t buffer) noexcept = 0;
    /// Within the space, in order with what is entered.
    virtual void copy_within(Rows to, Rows from, RowShape shape) = 0;
    /// Between the host and the space; done on return.
    virtual void upload(Rows to, Rows from, RowShape shape) { copy_within(to, from, shape); }
    virtual void download(Rows to, Rows from, RowShape shape) { copy_within(to, from, shape); }

    /// What the variant API hands out. Each is null in a space of another kind.
    virtual void* cuda_stream() { return nullptr; }
    virtual void* opencl_queue() { return nullptr; }
    virtual void* opencl_kernel(const tutti_variant& /*variant*/, const char* /*name*/) { return nullptr; }

private:
    Facts facts_;
};

std::unique_ptr<Space> make_host_space();
std::unique_ptr<Space> make_cuda_space(int worker);
std::unique_ptr<Space> make_opencl_space(int worker);

inline SpaceKind kind_of(tutti_target target) {
    if (target == TUTTI_CUDA) {
        return SpaceKind::cuda;
    }
    return target == TUTTI_OPENCL ? SpaceKind::opencl : SpaceKind::host;
}

}  // namespace tutti::runtime
