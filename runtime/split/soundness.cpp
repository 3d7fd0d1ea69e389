#include "split/soundness.hpp"

#include "call/arguments.hpp"
#include "call/narrowing.hpp"
#include "split/seams.hpp"

namespace tutti::runtime {
namespace {

bool fits(const Slice& slice, const Call& call, const Space::Facts& device) {
    std::size_t total = 0;
    for (const Use& use : call.uses) {
        const std::size_t bytes = buffer_bytes_for(footprint_of(slice.arguments[use.parameter]).bytes());
        total += bytes;
        if (bytes > device.largest_buffer_bytes) {
            return false;
        }
    }
    return total <= device.capacity_bytes;
}

bool has_rising_offsets(const SplitPlan& plan, const Slicer& slicer) {
    return std::ranges::all_of(slicer.shares(), [&](const tutti_share& share) {
        return share.axis != TUTTI_CSR_ROWS ||
               std::ranges::all_of(plan.portions, [&](const Portion& portion) {
                   return slicer.entries_of(share, portion.range).count() >= 0;
               });
    });
}

/// An ordered part has other rows than those at its place.
void count_ordered_entries(Slice& slice, const SplitPlan& plan, const Slicer& slicer, Range range) {
    for (const tutti_share& share : slicer.shares()) {
        if (share.axis != TUTTI_CSR_ROWS) {
            continue;
        }
        std::int64_t entries = 0;
        for (const Item row :
             std::span(plan.ordered_by->ordering().items)
                 .subspan(static_cast<std::size_t>(range.first), static_cast<std::size_t>(range.count()))) {
            entries += slicer.entries_of(share, {row, row + 1}).count();
        }
        slice.arguments[share.operand].cols = slice.arguments[share.csr_columns].cols = entries;
        if (share.csr_count >= 0) {
            replace_integer(slice.arguments[static_cast<std::size_t>(share.csr_count)],
                            slice.values.emplace_back(), entries);
        }
    }
}

}  // namespace

Flaw flaw_in(const SplitPlan& plan, const Slicer& slicer, const Call& call) {
    if (!has_rising_offsets(plan, slicer)) {
        return Flaw::offsets;
    }
    const std::vector<Candidate>& candidates = call.component->candidates;
    for (const Portion& portion : plan.portions) {
        Slice slice = slicer.slice(portion.range);
        if (plan.ordered_by) {
            count_ordered_entries(slice, plan, slicer, portion.range);
        }
        slicer.describe(slice);
        const Candidate& candidate = candidates[portion.candidate];
        if (slice.allowed[candidate.variant->index] == 0) {
            return Flaw::constraint;
        }
        if (portion.space != host_space && !fits(slice, call, candidate.place->facts())) {
            return Flaw::memory;
        }
    }
    for (const Seam& seam : seams_of(plan)) {
        Slice slice = slicer.slice(seam.window);
        slicer.describe(slice);
        if (std::ranges::none_of(candidates, [&](const Candidate& one) {
                return slice.allowed[one.variant->index] != 0 &&
                       (one.space == host_space || fits(slice, call, one.place->facts()));
            })) {
            return Flaw::constraint;
        }
    }
    return Flaw::none;
}

}  // namespace tutti::runtime
