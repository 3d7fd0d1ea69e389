// A memory space and the way variants are entered in it: the host, a CUDA device or an OpenCL device.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "target/moment.hpp"
#include "target/scratch.hpp"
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

/// The bytes that are set aside for a buffer of this size, so that it can serve others of nearly that size.
inline std::size_t buffer_bytes_for(std::size_t bytes) {
    // Sixteen sizes an octave waste 6% at most.
    const std::size_t step = std::max<std::size_t>(std::bit_floor(bytes) / 16, 256);
    return (bytes + step - 1) / step * step;
}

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
        int device = -1;    ///< CUDA's or OpenCL's number for it
        std::size_t capacity_bytes = SIZE_MAX;
        std::size_t largest_buffer_bytes = SIZE_MAX;
    };

    explicit Space(Facts facts) : facts_(std::move(facts)) {}
    virtual ~Space() = default;
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;

    const Facts& facts() const { return facts_; }

    /// Whether the device has what a variant of its kind needs. May be called on any thread.
    virtual bool suits(const tutti_variant& /*variant*/) { return true; }

    /// Does what a variant needs once on this device, so that no sample includes it.
    virtual void load(const tutti_variant& /*variant*/) {}

    /// Comes before a call's work. `predicted` is zero if unknown.
    virtual void announce(Seconds /*predicted*/) {}

    /// Calls one of the variant's functions by its target's conventions. Device work may still be running.
    virtual void enter(const tutti_variant& variant, tutti_entry entry, const tutti_argument* arguments,
                       int threads) = 0;

    /// The thread count that the last function entered on this thread left OpenMP with.
    static inline thread_local int thread_count_left = 0;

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

    /// When the device will have done what is in that CUDA stream. May be called on any thread.
    virtual Moment moment_in(void* /*stream*/) { return {now()}; }
    /// Likewise for all that has been entered.
    Moment moment() { return moment_in(cuda_stream()); }

    /// Why the device is lost, if it is. May be called on any thread.
    virtual std::optional<std::string> fault() { return std::nullopt; }

    /// Has a thread that has borrowed the device use it as its worker would, unless that would disturb it.
    virtual void visit(const std::function<void()>& work) { work(); }
    /// Host memory for send() and receive(), good until the next call of this.
    virtual std::uintptr_t tray_on_host(std::size_t bytes) {
        tray_.resize(std::max(bytes, tray_.size()));
        return reinterpret_cast<std::uintptr_t>(tray_.data());
    }
    /// As upload() and download(), but in order with what is entered, and done only after finish().
    virtual void send(Rows to, Rows from, RowShape shape) { upload(to, from, shape); }
    virtual void receive(Rows to, Rows from, RowShape shape) { download(to, from, shape); }

    /// Whether a variant can be handed the inside of a buffer.
    virtual bool has_addresses() const { return true; }
    virtual std::uintptr_t allocate(std::size_t bytes) = 0;
    /// May be called on any thread.
    virtual void release(std::uintptr_t buffer) noexcept = 0;
    /// Frees the scratch memory and the prepared states that no call is using. May be called on any thread.
    void make_room() {
        if (release_idle_states) {
            release_idle_states();
        }
        scratch().empty();
        trim();
    }
    /// Gives what has been released back to the driver.
    virtual void trim() noexcept {}
    /// Within the space, in order with what is entered.
    virtual void copy_within(Rows to, Rows from, RowShape shape) = 0;
    /// Between the host and the space; done on return.
    virtual void upload(Rows to, Rows from, RowShape shape) { copy_within(to, from, shape); }
    virtual void download(Rows to, Rows from, RowShape shape) { copy_within(to, from, shape); }

    /// Likewise for unbroken bytes, with the help of spare cores. False if that would gain nothing.
    virtual bool relay(std::uintptr_t /*to*/, std::uintptr_t /*from*/, std::size_t /*bytes*/,
                       bool /*is_upload*/, int /*spare_cores*/) {
        return false;
    }

    /// What the variant API hands out. Each is null in a space of another kind.
    virtual void* cuda_stream() { return nullptr; }
    virtual void* opencl_queue() { return nullptr; }
    virtual void* opencl_kernel(const tutti_variant& /*variant*/, const char* /*name*/) { return nullptr; }

    /// To be emptied before the space is destroyed.
    virtual ScratchPool& scratch() { return scratch_; }
    std::function<void()> release_idle_states;
    std::function<void()> before_evicting;  ///< set while a caller has borrowed the device

private:
    Facts facts_;
    std::vector<std::byte> tray_;
    ScratchPool scratch_{*this};
};

/// For calls that need no running engine.
Space& lasting_host_space();

std::unique_ptr<Space> make_host_space();
/// Leaves the device current on this thread.
std::unique_ptr<Space> make_cuda_space(int worker);
std::unique_ptr<Space> make_opencl_space(int worker);

// These need no StarPU, and count as it does.
int count_cuda_devices();
std::size_t cuda_memory_bytes(int device);
int count_opencl_devices(bool with_processors);

inline SpaceKind kind_of(tutti_target target) {
    if (target == TUTTI_CUDA) {
        return SpaceKind::cuda;
    }
    return target == TUTTI_OPENCL ? SpaceKind::opencl : SpaceKind::host;
}

}  // namespace tutti::runtime
