#include "api/blocks.hpp"

#include <fmt/core.h>

#include "api/block_cutter.hpp"
#include "call/arguments.hpp"
#include "call/borrowing.hpp"
#include "call/entrance.hpp"
#include "call/lifecycle.hpp"
#include "ranks/calls.hpp"
#include "target/frame.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// Where Tutti chooses, a smaller block would not repay its task.
constexpr std::size_t smallest_free_block_bytes = std::size_t{128} << 10U;

std::vector<Use> uses_of(const tutti_interface& interface, const tutti_argument* arguments) {
    std::vector<Use> uses;
    for (std::size_t index = 0; index < interface.parameter_count; ++index) {
        const tutti_parameter& parameter = interface.parameters[index];
        const Footprint footprint = is_operand(parameter)
                                        ? checked_footprint({interface, arguments, nullptr, nullptr}, index)
                                        : Footprint();
        if (footprint.bytes() > 0) {
            uses.push_back({index, footprint, static_cast<Storage*>(arguments[index].storage), true,
                            parameter.access != TUTTI_READ});
        }
    }
    return uses;
}

std::int64_t free_block_count(const tutti_interface& interface, const tutti_argument* arguments) {
    double bytes = 0;
    for (const tutti_argument& one : std::span(arguments, interface.parameter_count)) {
        bytes += static_cast<double>(one.rows) * static_cast<double>(one.cols) *
                 static_cast<double>(one.element_bytes);
    }
    const Visit visit;
    const auto workers =
        static_cast<std::size_t>(monitor().cores.supply().host) + visit.engine->machine->spaces.size() - 1;
    return static_cast<std::int64_t>(
        std::max(1.0, std::min(bytes / smallest_free_block_bytes, static_cast<double>(workers))));
}

void invoke_block(const tutti_interface& interface, const tutti_partition& partition,
                  const tutti_argument* arguments) {
    std::vector<double> context(interface.context_count + (interface.counts_flops != 0 ? 1 : 0));
    std::vector<unsigned char> allowed(interface.variant_count, 1);
    partition.describe(arguments, context.data(), allowed.data());
    invoke({interface, arguments, context.data(), allowed.data()});
}

}  // namespace

void invoke_in_blocks(const tutti_interface& interface, const tutti_argument* arguments,
                      const tutti_partition& partition, const std::int64_t* block_sizes) {
    // As a whole, since ranks would cut it differently.
    if (const Invocation all = {interface, arguments, nullptr, nullptr}; is_collective(all)) {
        return run_collectively(all, [&] { invoke_in_blocks(interface, arguments, partition, block_sizes); });
    }
    const Frame* outer = Frame::current();
    const bool may_choose =
        std::ranges::any_of(std::span(partition.cuts, partition.cut_count), &tutti_cut::is_free);
    const std::int64_t free_count =
        may_choose && outer == nullptr ? free_block_count(interface, arguments) : 1;
    std::vector<tutti_argument> whole(arguments, arguments + interface.parameter_count);
    // Training has no use for more than one block, and may have no operands yet.
    if (is_intercepted(interface)) {
        return invoke_block(
            interface, partition,
            BlockCutter(interface, whole, partition, block_sizes, free_count).arguments_of({0, 0}));
    }
    std::vector<Use> uses = uses_of(interface, arguments);
    BlockCutter cutter(interface, whole, partition, block_sizes, free_count);
    const BlockCutter::Indices counts = cutter.counts();
    const bool is_cut = counts[0] > 1 || counts[1] > 1;
    const bool is_sparse = std::ranges::count(std::span(partition.cuts, partition.cut_count), TUTTI_CSR_ROWS,
                                              &tutti_cut::axis) > 0;
    if (is_cut && outer != nullptr && outer->space_id != host_space &&
        (is_sparse || !outer->space.has_addresses())) {
        throw Error(fmt::format("{}: it is called inside '{}', whose operands on {} cannot be partitioned",
                                interface.name, outer->variant.name, outer->space.facts().name));
    }
    Borrowing borrowing(is_cut && outer == nullptr ? std::move(uses) : std::vector<Use>(), whole);
    for (BlockCutter::Indices block = {0, 0}; block[0] < counts[0]; ++block[0]) {
        for (block[1] = 0; block[1] < counts[1]; ++block[1]) {
            invoke_block(interface, partition, cutter.arguments_of(block));
        }
    }
    borrowing.settle();
}

}  // namespace tutti::runtime
