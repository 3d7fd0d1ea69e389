#include "tune/link_trials.hpp"

#include <array>

#include "call/lifecycle.hpp"
#include "call/submission.hpp"
#include "tutti/runtime.h"
#include "tutti/vector.hpp"

namespace tutti::runtime {
namespace {

constexpr int repeats = 3;
constexpr std::size_t largest_copy_bytes = std::size_t{256} << 20U;

void do_nothing(const tutti_argument* /*arguments*/) {}

const tutti_interface& empty_interface() {
    static void* state = nullptr;
    static constexpr tutti_parameter operand = {"bytes", TUTTI_READWRITE, TUTTI_FILL_ZEROS, 0, 0};
    static constexpr std::array<tutti_variant, 3> variants = {{
        {"link_host", TUTTI_CPU, "0", do_nothing, nullptr, nullptr, 0, nullptr, 0, nullptr, nullptr},
        {"link_cuda", TUTTI_CUDA, "0", do_nothing, nullptr, nullptr, 0, nullptr, 1, nullptr, nullptr},
        {"link_opencl", TUTTI_OPENCL, "0", do_nothing, nullptr, nullptr, 0, nullptr, 0, nullptr, nullptr},
    }};
    static constexpr tutti_interface interface = {"link",          &operand,        1,      nullptr, 0,
                                                  variants.data(), variants.size(), &state, nullptr};
    return interface;
}

void touch(Operand<char> bytes, std::size_t size, Trial& trial) {
    const tutti_argument argument = bytes.vector(static_cast<std::int64_t>(size));
    make_call({empty_interface(), &argument, nullptr, nullptr}, &trial);
}

void time_tasks(std::size_t candidate, SpaceId space) {
    constexpr int calls = 100;
    Vector<char> byte(1);
    for (const Handover handover : {Handover::blocking, Handover::queued}) {
        Trial trial = {.candidate = candidate,
                       .as_task = true,
                       .blocking = handover == Handover::blocking,
                       .timed = false};
        for (int repeat = 0; repeat < repeats; ++repeat) {
            touch(byte, 1, trial);
            wait();
            const Seconds start = now();
            for (int call = 0; call < calls; ++call) {
                touch(byte, 1, trial);
            }
            wait();
            const Seconds each = (now() - start) / calls;
            const Visit visit;
            visit.engine->links[space].record_task(handover, each);
        }
    }
}

/// The copies that these calls cause are sampled like any others.
void time_copies(std::size_t candidate, const Space::Facts& device, Seconds deadline) {
    Trial trial = {.candidate = candidate, .timed = false};
    const std::size_t largest =
        std::min({largest_copy_bytes, device.capacity_bytes / 2, device.largest_buffer_bytes / 2});
    Seconds last_took = 0;
    for (std::size_t size = 64; size <= largest && now() + 4 * last_took < deadline; size *= 4) {
        const Seconds start = now();
        std::vector<char> pageable(size, 1);
        for (int repeat = 0; repeat < repeats; ++repeat) {
            touch(pageable, size, trial);
        }
        // The first round trip has it pinned.
        Vector<char> pinned(device.kind == SpaceKind::cuda ? size : 0, 1);
        for (int repeat = 0; repeat <= repeats && !pinned.empty(); ++repeat) {
            touch(pinned, size, trial);
            pinned.write();
        }
        last_took = now() - start;
    }
}

}  // namespace

void train_links(Seconds deadline) {
    std::vector<Candidate> candidates;
    {
        const Visit visit;
        candidates = visit.engine->component_of(empty_interface()).candidates;
    }
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        time_tasks(index, candidates[index].space);
        if (candidates[index].space != host_space) {
            const auto devices_left = static_cast<double>(candidates.size() - index);
            time_copies(index, candidates[index].place->facts(), now() + (deadline - now()) / devices_left);
        }
    }
}

}  // namespace tutti::runtime
