#include "target/scratch.hpp"

#include <fmt/core.h>
#include <starpu.h>

#include <algorithm>

#include "support/starpu_status.hpp"
#include "target/space.hpp"
#include "target/variants_mutex.hpp"

namespace tutti::runtime {
namespace {

/// A buffer that is passed over this often was for a phase of the program that has ended.
constexpr std::uint64_t most_loans_while_idle = 1024;
/// So that small needs do not keep a large buffer from growing old.
constexpr std::size_t most_oversize = 4;

std::uintptr_t try_to_allocate(Space& space, std::size_t bytes) {
    try {
        return bytes <= std::min(space.facts().capacity_bytes, space.facts().largest_buffer_bytes)
                   ? space.allocate(bytes)
                   : 0;
    } catch (const DeviceLost&) {
        throw;
    } catch (const std::exception&) {
        return 0;
    }
}

/// StarPU evicts the operands of other calls, those unused for longest first, until it is within its limit
/// again.
void evict(const Space::Facts& device, std::size_t bytes) {
    const auto unused =
        static_cast<std::size_t>(std::max<starpu_ssize_t>(starpu_memory_get_available(device.node), 0));
    insist(starpu_memory_allocate(device.node, unused + bytes, STARPU_MEMORY_OVERFLOW), "overbook a device");
    starpu_memchunk_tidy(device.node);
    starpu_memory_deallocate(device.node, unused + bytes);
}

}  // namespace

Buffer allocate_for_variant(Space& space, std::size_t bytes) {
    if (bytes < PTRDIFF_MAX / 2) {
        const std::size_t rounded = buffer_bytes_for(std::max<std::size_t>(bytes, 1));
        std::uintptr_t address = try_to_allocate(space, rounded);
        if (address == 0) {
            space.make_room();
            address = try_to_allocate(space, rounded);
        }
        for (const std::size_t wanted :
             {std::min(rounded, space.facts().capacity_bytes), space.facts().capacity_bytes}) {
            if (address == 0 && space.facts().kind != SpaceKind::host) {
                if (space.before_evicting) {
                    space.before_evicting();
                }
                evict(space.facts(), wanted);
                address = try_to_allocate(space, rounded);
            }
        }
        if (address != 0) {
            return {address, rounded};
        }
    }
    throw std::runtime_error(fmt::format("it asks for {} bytes of memory, and {} has no room for them", bytes,
                                         space.facts().name));
}

std::uintptr_t ScratchPool::lend(std::size_t bytes, std::vector<Buffer>& borrowed) {
    Lock lock(variants_mutex());
    ++loans_;
    std::erase_if(idle_, [&](const Idle& one) {
        const bool is_old = one.since + most_loans_while_idle < loans_;
        if (is_old) {
            space_.release(one.buffer.address);
        }
        return is_old;
    });
    const auto fitting = std::ranges::lower_bound(idle_, bytes, {}, &Idle::bytes);
    if (fitting != idle_.end() &&
        fitting->buffer.bytes / most_oversize <= buffer_bytes_for(std::max<std::size_t>(bytes, 1))) {
        borrowed.push_back(fitting->buffer);
        idle_.erase(fitting);
        return borrowed.back().address;
    }
    // Needs that keep growing would otherwise leave a buffer of every size behind.
    if (fitting != idle_.begin() && std::prev(fitting)->buffer.bytes >= bytes / most_oversize) {
        space_.release(std::prev(fitting)->buffer.address);
        idle_.erase(std::prev(fitting));
    }
    lock.unlock();
    const Buffer fresh = allocate_for_variant(space_, bytes);
    lock.lock();
    return borrowed.emplace_back(fresh).address;
}

void ScratchPool::take_back(std::vector<Buffer>& borrowed) noexcept {
    const Lock lock(variants_mutex());
    for (const Buffer& buffer : borrowed) {
        const auto place = std::ranges::lower_bound(idle_, buffer.bytes, {}, &Idle::bytes);
        idle_.insert(place, {buffer, loans_});
    }
    borrowed.clear();
}

void ScratchPool::empty() noexcept {
    const Lock lock(variants_mutex());
    for (const Idle& one : idle_) {
        space_.release(one.buffer.address);
    }
    idle_.clear();
}

}  // namespace tutti::runtime
