#include "data/replica.hpp"

#include <fmt/core.h>
#include <starpu.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <utility>

#include "data/access_mode.hpp"
#include "observe/observer.hpp"
#include "observe/traffic.hpp"
#include "schedule/monitor.hpp"
#include "support/clock.hpp"
#include "support/hash.hpp"
#include "support/starpu_status.hpp"

namespace tutti::runtime {
namespace {

struct Node {
    std::atomic<Space*> space = nullptr;  ///< null while StarPU frees its last buffers
    std::atomic<Seconds> full_since = 0;
};

// StarPU's callbacks carry no pointer of ours.
std::array<Node, STARPU_MAXNODES> nodes;
std::function<void(const std::string&)>* give_up_on_device = nullptr;

Replica& replica_of(void* interface) {
    return *static_cast<Replica*>(interface);
}

Replica& home_replica(starpu_data_handle_t handle) {
    return replica_on(handle, STARPU_MAIN_RAM);
}

bool is_device(unsigned node) {
    return starpu_node_get_kind(node) != STARPU_CPU_RAM;
}

void await_kernels(const Replica& replica, unsigned node) {
    if (Space* space = nodes[node].space; replica.last_use != 0 && space != nullptr) {
        space->await(replica.last_use);
    }
}

starpu_ssize_t allocate(void* interface, unsigned node) {
    constexpr Seconds time_for_evictions = 0.1;
    constexpr Seconds patience = 10;
    Replica& replica = replica_of(interface);
    replica.buffer = starpu_malloc_on_node(node, replica.capacity_bytes);
    replica.last_use = 0;
    if (replica.buffer != 0) {
        note_progress(node);
        return static_cast<starpu_ssize_t>(replica.capacity_bytes);
    }
    // StarPU evicts and tries again, for ever if something else has taken the device's memory.
    Seconds since = 0;
    if (nodes[node].full_since.compare_exchange_strong(since, now())) {
        return -ENOMEM;
    }
    // StarPU knows nothing of the memory that variants keep.
    if (now() - since > time_for_evictions) {
        nodes[node].space.load()->make_room();
    }
    if (now() - since > patience) {
        (*give_up_on_device)(fmt::format("{} has no room for {} bytes, though everything else was evicted",
                                         nodes[node].space.load()->facts().name, replica.capacity_bytes));
    }
    return -ENOMEM;
}

void release(void* interface, unsigned node) {
    Replica& replica = replica_of(interface);
    await_kernels(replica, node);
    starpu_free_on_node(node, replica.buffer, replica.capacity_bytes);
    replica.buffer = 0;
    note_progress(node);
}

/// False if it is left to StarPU, which can copy unbroken bytes without waiting for them.
bool copy_rows(const Footprint& home, std::uintptr_t buffer, Space& device, bool upload) {
    const Rows host = {home.begin, 0, home.pitch};
    const Rows packed = {buffer, 0, home.row_bytes};
    try {
        if (home.is_unbroken()) {
            return device.relay(upload ? buffer : home.begin, upload ? home.begin : buffer, home.bytes(),
                                upload, monitor().cores.spare_for_copies());
        }
        if (upload) {
            device.upload(packed, host, {home.row_bytes, home.rows});
        } else {
            device.download(host, packed, {home.row_bytes, home.rows});
        }
    } catch (const std::exception& fault) {
        (*give_up_on_device)(fmt::format("a copy failed on {}: {}", device.facts().name, fault.what()));
    }
    return true;
}

/// One of StarPU's requests for a copy.
struct Copy {
    Copy(void* from_interface, unsigned source, void* to_interface, unsigned target)
        : from(replica_of(from_interface)), to(replica_of(to_interface)), from_node(source), to_node(target) {
        await_kernels(from, from_node);
        await_kernels(to, to_node);
        note_progress(from_node);
    }

    CopyKind kind() const {
        return !is_device(to_node)    ? CopyKind::download
               : is_device(from_node) ? CopyKind::peer
                                      : CopyKind::upload;
    }
    Space& device() const { return *nodes[is_device(to_node) ? to_node : from_node].space; }
    /// Not between devices.
    const Footprint& home() const { return is_device(to_node) ? from.home : to.home; }
    std::size_t bytes() const { return kind() == CopyKind::peer ? to.capacity_bytes : home().bytes(); }

    /// False if it is left to StarPU.
    bool is_made_here() const {
        if (kind() == CopyKind::peer) {
            return false;
        }
        const bool upload = kind() == CopyKind::upload;
        count_copy(upload, bytes());
        return copy_rows(home(), upload ? to.buffer : from.buffer, device(), upload);
    }

    void tell(Observer& observer, Moment start, Moment end) const {
        observer.add({kind(), &device().facts(), bytes()}, kind() == CopyKind::peer ? 0 : home().begin,
                     std::move(start), std::move(end));
    }

    const Replica& from;
    const Replica& to;
    unsigned from_node;
    unsigned to_node;
};

int copy_on_channel(void* from, unsigned from_node, void* to, unsigned to_node, void* channel) {
    const Copy copy(from, from_node, to, to_node);
    Observer* observer = Observer::current;
    const Seconds start = observer != nullptr ? now() : 0;
    if (!copy.is_made_here()) {
        // StarPU does not say when a copy on a channel has ended, so one that is observed is waited for.
        const int status = starpu_interface_copy(copy.from.buffer, 0, from_node, copy.to.buffer, 0, to_node,
                                                 copy.bytes(), observer != nullptr ? nullptr : channel);
        if (observer == nullptr) {
            return status;
        }
    }
    if (observer != nullptr) {
        copy.tell(*observer, {start}, {now()});
    }
    // StarPU has made a CUDA event for this copy, and destroys it only if told to wait for it.
    return channel != nullptr && copy.device().facts().kind == SpaceKind::cuda ? -EAGAIN : 0;
}

#ifdef TUTTI_HAS_CUDA
/// In this form StarPU names its stream, so that a copy can be timed while it overlaps kernels as ever.
int observe_copy_on_stream(void* from, unsigned from_node, void* to, unsigned to_node, cudaStream_t stream) {
    const Copy copy(from, from_node, to, to_node);
    if (const Seconds start = now(); copy.is_made_here()) {
        copy.tell(*Observer::current, {start}, {now()});
        return -EAGAIN;
    }
    Moment start = copy.device().moment_in(stream);
    const int status = starpu_cuda_copy_async_sync(
        reinterpret_cast<void*>(copy.from.buffer), from_node, reinterpret_cast<void*>(copy.to.buffer),
        to_node, copy.bytes(), stream,
        copy.kind() == CopyKind::upload ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost);
    copy.tell(*Observer::current, std::move(start), copy.device().moment_in(stream));
    return status;
}
#endif

starpu_data_copy_methods copying{};

// Fields are set by name: the structures differ between StarPU's versions.
starpu_data_interface_ops& operations() {
    static starpu_data_interface_ops all = [] {
        static std::array name = std::to_array("tutti");
        starpu_data_interface_ops ops{};
        ops.register_data_handle = [](starpu_data_handle_t handle, auto home_node, void* interface) {
            for (unsigned node = 0; node < STARPU_MAXNODES; ++node) {
                Replica& replica = replica_on(handle, node);
                replica = replica_of(interface);
                replica.buffer = node == static_cast<unsigned>(home_node) ? replica.home.begin : 0;
            }
        };
        ops.allocate_data_on_node = allocate;
        ops.free_data_on_node = release;
        ops.copy_methods = &copying;
        ops.get_size = [](starpu_data_handle_t handle) { return home_replica(handle).home.bytes(); };
        ops.get_alloc_size = [](starpu_data_handle_t handle) { return home_replica(handle).capacity_bytes; };
        ops.footprint = ops.alloc_footprint = [](starpu_data_handle_t handle) {
            return static_cast<std::uint32_t>(mix(0, home_replica(handle).capacity_bytes));
        };
        ops.compare = ops.alloc_compare = [](void* one, void* other) {
            return static_cast<int>(replica_of(one).capacity_bytes == replica_of(other).capacity_bytes);
        };
        ops.interfaceid = static_cast<starpu_data_interface_id>(starpu_data_interface_get_next_id());
        ops.interface_size = sizeof(Replica);
        ops.name = name.data();
        return ops;
    }();
    return all;
}

}  // namespace

void open_replicas(std::span<const std::unique_ptr<Space>> spaces,
                   std::function<void(const std::string&)> give_up) {
    for (const std::unique_ptr<Space>& space : spaces) {
        nodes[space->facts().node].space = space.get();
        nodes[space->facts().node].full_since = 0;
    }
    copying.any_to_any = copy_on_channel;
#ifdef TUTTI_HAS_CUDA
    copying.ram_to_cuda_async = copying.cuda_to_ram_async =
        Observer::current != nullptr ? observe_copy_on_stream : nullptr;
#endif
    give_up_on_device = new std::function(std::move(give_up));
}

void close_replicas() {
    for (Node& node : nodes) {
        node.space = nullptr;
    }
    delete std::exchange(give_up_on_device, nullptr);
}

void note_progress(unsigned node) {
    nodes[node].full_since.store(0, std::memory_order_relaxed);
}

Handle register_with_starpu(const Footprint& footprint, const std::optional<CudaHome>& fixed) {
    // Copies between devices take a replica's whole capacity, and the application's array has none to spare.
    Replica replica = {footprint, footprint.begin,
                       fixed ? footprint.bytes() : buffer_bytes_for(footprint.bytes())};
    starpu_data_handle_t handle = nullptr;
    starpu_data_register(&handle, STARPU_MAIN_RAM, &replica, &operations());
    for (unsigned node = 0; fixed && node < nodes.size(); ++node) {
        const Space* space = nodes[node].space;
        if (space != nullptr && space->facts().kind == SpaceKind::cuda &&
            space->facts().device == fixed->device) {
            starpu_data_ptr_register(handle, node);
            replica_on(handle, node).buffer = fixed->address;
        }
    }
    return handle;
}

bool is_valid_on_node(Handle handle, unsigned node) {
    int is_valid = 0;
    if (handle != nullptr) {
        starpu_data_query_status(handle, static_cast<int>(node), nullptr, &is_valid, nullptr);
    }
    return is_valid != 0;
}

Replica& replica_on(Handle handle, unsigned node) {
    return replica_of(starpu_data_get_interface_on_node(handle, node));
}

void hold_on_node(Handle handle, unsigned node, bool writing) {
    // A task outlasts its call by a moment.
    if (starpu_data_acquire_on_node_try(handle, static_cast<int>(node), access_mode(true, writing)) != 0) {
        insist(starpu_data_acquire_on_node(handle, static_cast<int>(node), access_mode(true, writing)),
               "hold data on a device");
    }
}

void let_go_on_node(Handle handle, unsigned node) {
    starpu_data_release_on_node(handle, static_cast<int>(node));
}

void make_only_valid_on_node(Handle handle, unsigned node) {
    for (unsigned other = 0, count = starpu_memory_nodes_get_count(); other < count; ++other) {
        if (other != node && is_valid_on_node(handle, other)) {
            hold_on_node(handle, node, true);
            return let_go_on_node(handle, node);
        }
    }
}

Rows locate(const Footprint& part, const Footprint& piece, std::uintptr_t buffer) {
    const std::size_t distance = part.begin - piece.begin;
    if (piece.is_unbroken()) {
        return {buffer, distance, part.pitch};
    }
    return {buffer, distance / piece.pitch * piece.row_bytes + distance % piece.pitch, piece.row_bytes};
}

}  // namespace tutti::runtime
