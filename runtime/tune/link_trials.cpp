#include "tune/link_trials.hpp"

#include "call/lifecycle.hpp"
#include "tune/empty_call.hpp"
#include "tutti/runtime.h"

namespace tutti::runtime {
namespace {

constexpr int repeats = 3;
constexpr std::size_t smallest_bytes = 64;
constexpr std::size_t largest_bytes = std::size_t{256} << 20U;

detail::StoragePointer filled_container(std::size_t bytes) {
    detail::StoragePointer container = detail::allocate(1, bytes, 1);
    std::fill_n(static_cast<char*>(container->data), bytes, 1);
    return container;
}

void time_tasks(SpaceId space) {
    constexpr int calls = 100;
    const detail::StoragePointer byte = filled_container(1);
    for (const Handover handover : {Handover::blocking, Handover::queued}) {
        const Trial trial = {.as_task = true, .blocking = handover == Handover::blocking};
        for (int repeat = 0; repeat < repeats; ++repeat) {
            move_to(space, *byte, trial);
            wait();
            const Seconds start = now();
            for (int call = 0; call < calls; ++call) {
                move_to(space, *byte, trial);
            }
            wait();
            const Seconds each = (now() - start) / calls;
            const Visit visit;
            visit.engine->links[space].record_task(handover, each);
        }
    }
}

/// What these calls cause is sampled as any other call's copies and round trips are.
void time_copies(SpaceId space, SpaceKind kind, std::size_t size) {
    std::vector<std::byte> memory(2 * size + 3 * smallest_bytes, std::byte{1});
    const std::span<std::byte> one = std::span(memory).first(size);
    const std::span<std::byte> other = std::span(memory).subspan(size, size);
    const auto small = [&](std::size_t index) {
        return std::span(memory).subspan(2 * size + index * smallest_bytes, smallest_bytes);
    };
    // The first use of a size allocates on the device, and the median leaves that out.
    const int rounds = size > largest_bytes / 16 ? 2 : repeats + 1;
    for (const EmptyOperands& operands : std::initializer_list<EmptyOperands>{
             {.updated = one},
             {{one}, small(0)},
             {{small(0)}, one},
             {{one}, other},
             {{one.first(size / 2), one.last(size / 2)}, other.first(size / 2)},
             {{one, other.first(size / 2), small(0)}, other.last(size / 8), small(1)}}) {
        for (int round = 0; round < rounds; ++round) {
            call_empty(space, operands);
        }
    }
    // Two crossings have it pinned.
    const detail::StoragePointer pinned = filled_container(kind == SpaceKind::cuda ? size : 0);
    for (int round = 0; round <= rounds && pinned->bytes > 0; ++round) {
        move_to(space, *pinned);
        detail::acquire(*pinned, {pinned->data, size, 1, size}, detail::HostAccess::write);
    }
}

void time_link(SpaceId space, const Space::Facts& device, std::size_t from_bytes, Seconds deadline) {
    const std::size_t most =
        std::min({largest_bytes, device.capacity_bytes / 4, device.largest_buffer_bytes / 2});
    Seconds last_took = 0;
    for (std::size_t size = from_bytes; size <= most && now() + 4 * last_took < deadline;
         size *= size < 4096 || size >= largest_bytes / 16 ? 4 : 2) {
        const Seconds start = now();
        time_copies(space, device.kind, size);
        last_took = now() - start;
    }
}

/// A running program times no task, so only training can have left this model.
bool is_trained(Engine& engine, const Space::Facts& device) {
    return !engine.copies.models[{device.name, "queued task"}].cells().empty();
}

/// The first size that an earlier training, with less time, did not reach.
std::size_t untrained_from(Engine& engine, const Space::Facts& device) {
    std::size_t size = smallest_bytes;
    Model& model = engine.round_trips.models[{device.name, "round trip"}];
    for (const Cell& cell : is_trained(engine, device) ? model.cells() : std::span<const Cell>()) {
        while (cell.at.value(2) < 1.5 && static_cast<double>(size) < 1.5 * cell.at.value(1)) {
            size *= 4;
        }
    }
    return size;
}

}  // namespace

void train_links(Seconds deadline) {
    struct Need {
        SpaceId space;
        Space::Facts device;
        bool has_task_times;
        std::size_t from_bytes;
    };
    std::vector<Need> needs;
    {
        const Visit visit;
        const Machine& machine = *visit.engine->machine;
        for (SpaceId space = machine.cores.host > 0 ? 0 : 1; space < machine.spaces.size(); ++space) {
            const Space::Facts& device = machine.spaces[space]->facts();
            needs.push_back(
                {space, device, is_trained(*visit.engine, device), untrained_from(*visit.engine, device)});
        }
    }
    for (std::size_t index = 0; index < needs.size(); ++index) {
        const Need& need = needs[index];
        if (!need.has_task_times) {
            time_tasks(need.space);
        }
        if (need.space != host_space) {
            time_link(need.space, need.device, need.from_bytes,
                      now() + (deadline - now()) / static_cast<double>(needs.size() - index));
        }
    }
}

}  // namespace tutti::runtime
