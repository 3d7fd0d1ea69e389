#include "call/eligibility.hpp"

#include <fmt/core.h>

#include "call/engine.hpp"

namespace tutti::runtime {
namespace {

struct Room {
    std::size_t total_bytes = 0;
    std::size_t largest_bytes = 0;
};

template <class Operands>
Room room_needed(const Operands& operands, const Space::Facts& device) {
    Room room;
    for (auto one = operands.begin(); one != operands.end(); ++one) {
        const std::optional<CudaHome> home = one->storage != nullptr ? one->storage->cuda_home : std::nullopt;
        const bool is_there = home && device.kind == SpaceKind::cuda && home->device == device.device;
        if (!is_there && std::none_of(operands.begin(), one, [&](const auto& earlier) {
                return earlier.footprint == one->footprint;
            })) {
            const std::size_t bytes = buffer_bytes_for(one->footprint.bytes());
            room = {room.total_bytes + bytes, std::max(room.largest_bytes, bytes)};
        }
    }
    return room;
}

Room room_needed(const Call& call, const Space::Facts& device) {
    return call.claims.empty() ? room_needed(call.uses, device) : room_needed(call.claims, device);
}

std::string why_not_here(const Engine& engine, tutti_target target) {
    if (!engine.machine->has_workers()) {
        return "devices cannot be used after a fork, or once the program is exiting";
    }
    if (target == TUTTI_CUDA) {
#ifdef TUTTI_HAS_CUDA
        return "no CUDA device is in use";
#else
        return "this build of StarPU has no CUDA";
#endif
    }
    if (target == TUTTI_OPENCL) {
        if (std::ranges::any_of(engine.machine->spaces,
                                [](const auto& space) { return space->facts().kind == SpaceKind::opencl; })) {
            return "its kernels use double, which the OpenCL device lacks";
        }
        return "no OpenCL device is in use (one that is the processor needs STARPU_OPENCL_ON_CPUS=1, and a "
               "GPU that CUDA drives needs STARPU_NCUDA=0)";
    }
    return "STARPU_NCPU is 0";
}

const OnlyVariant* only_variant_of(const tutti_interface& interface) {
    return Wishes<OnlyVariant>::latest(
        [&](const OnlyVariant& only) { return has_variant(interface, only.variant()); });
}

std::vector<std::size_t> ruled_out_by_only_variant(const tutti_interface& interface) {
    const OnlyVariant* only = only_variant_of(interface);
    std::vector<std::size_t> ruled_out;
    for (std::size_t index = 0; only != nullptr && index < interface.variant_count; ++index) {
        if (!is_named(interface.variants[index], only->variant())) {
            ruled_out.push_back(index);
        }
    }
    return ruled_out;
}

}  // namespace

bool can_run(const Call& call, std::size_t candidate) {
    const Candidate& one = call.component->candidates[candidate];
    if (call.verdict_on(one.variant->index) != Verdict::allowed ||
        (call.terms.trial && call.terms.trial->candidate != candidate) ||
        (call.terms.part && call.terms.part->candidate.value_or(candidate) != candidate)) {
        return false;
    }
    if (one.space == host_space || call.terms.host_only) {
        return one.space == host_space;
    }
    const Room room = room_needed(call, one.place->facts());
    return room.total_bytes <= one.place->facts().capacity_bytes &&
           room.largest_bytes <= one.place->facts().largest_buffer_bytes;
}

bool is_eligible(const Call& call, std::size_t candidate) {
    const std::vector<Candidate>& all = call.component->candidates;
    for (std::size_t other = 0; all[candidate].has_failed_training() && other < all.size(); ++other) {
        if (!all[other].has_failed_training() && can_run(call, other)) {
            return false;
        }
    }
    return can_run(call, candidate);
}

int ways_to_run(const Call& call, int at_most) {
    int count = 0;
    for (std::size_t index = 0; index < call.component->candidates.size() && count < at_most; ++index) {
        count += is_eligible(call, index) ? 1 : 0;
    }
    return count;
}

std::string why_ruled_out(const Engine& engine, const Call& call, std::size_t index) {
    const tutti_variant& variant = call.interface().variants[index];
    const auto permitted = std::ranges::find(call.component->variants, index, &Variant::index);
    if (permitted == call.component->variants.end()) {
        return "TUTTI_VARIANT rules it out";
    }
    if (call.verdict_on(index) == Verdict::not_the_only_variant) {
        return "a tutti::OnlyVariant rules it out";
    }
    if (!permitted->suits_platform || call.verdict_on(index) == Verdict::against_constraints) {
        return fmt::format("{} not meet its constraints: {}",
                           permitted->suits_platform ? "the arguments do" : "this machine does",
                           variant.constraints != nullptr ? variant.constraints : "");
    }
    const std::vector<Candidate>& candidates = call.component->candidates;
    const auto found =
        std::ranges::find_if(candidates, [&](const Candidate& one) { return &one.glue() == &variant; });
    if (found == candidates.end()) {
        return why_not_here(engine, variant.target);
    }
    if (can_run(call, static_cast<std::size_t>(found - candidates.begin()))) {
        return "it failed in training: " + permitted->file.fault;
    }
    if (call.terms.host_only) {
        return "a written operand overlaps another, which only a host variant can take";
    }
    const Space::Facts& device = found->place->facts();
    const Room room = room_needed(call, device);
    if (room.total_bytes > device.capacity_bytes) {
        return fmt::format("the operands need {} bytes, and {} has {} bytes free", room.total_bytes,
                           device.name, device.capacity_bytes);
    }
    return fmt::format("an operand needs {} bytes, and {} has at most {} bytes free in one buffer",
                       room.largest_bytes, device.name, device.largest_buffer_bytes);
}

std::string why_nothing_runs(const Engine& engine, const Call& call) {
    const tutti_interface& interface = call.interface();
    std::string text = fmt::format("{}: no variant can run this call", call.component->title);
    for (std::size_t index = 0; index < interface.variant_count; ++index) {
        text += fmt::format("\n  {}: {}", interface.variants[index].name, why_ruled_out(engine, call, index));
    }
    return text;
}

bool has_a_candidate(const Call& call) {
    for (std::size_t candidate = 0; candidate < call.component->candidates.size(); ++candidate) {
        if (can_run(call, candidate)) {
            return true;
        }
    }
    return false;
}

void require_a_candidate(const Engine& engine, const Call& call) {
    if (!has_a_candidate(call)) {
        throw Error(why_nothing_runs(engine, call));
    }
}

bool names_only_variant(const tutti_interface& interface) {
    return only_variant_of(interface) != nullptr;
}

void apply_only_variant(Call& call) {
    Wishes<OnlyVariant>::catch_up();
    const std::uint64_t key = only_variants_key();
    call.terms.only_variants_key = key;
    if (key == 0 || call.terms.part) {
        return;
    }
    const tutti_interface& interface = call.interface();
    Component::Forcing& forcing = call.component->latest_forcing;
    if (forcing.key != key) {
        forcing = {key, ruled_out_by_only_variant(interface)};
    }
    for (const std::size_t index : forcing.ruled_out) {
        call.verdicts.resize(interface.variant_count, Verdict::allowed);
        call.verdicts[index] = Verdict::not_the_only_variant;
    }
}

}  // namespace tutti::runtime

tutti::OnlyVariant::OnlyVariant(std::string variant) : variant_(std::move(variant)) {
    const runtime::Lock lock(runtime::monitor().mutex);
    const auto has_it = [&](const runtime::Registration& registered) {
        return runtime::has_variant(*registered.interface, variant_);
    };
    if (std::ranges::none_of(runtime::registrations(), has_it)) {
        throw Error("no interface in this program has a variant '" + variant_ + "'");
    }
    runtime::Wishes<OnlyVariant>::add(*this, runtime::stable_hash(variant_));
}

tutti::OnlyVariant::~OnlyVariant() {
    const runtime::Lock lock(runtime::monitor().mutex);
    runtime::Wishes<OnlyVariant>::remove(*this);
}
