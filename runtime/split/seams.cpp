#include "split/seams.hpp"

#include "call/narrowing.hpp"
#include "split/chores.hpp"
#include "split/derived.hpp"

namespace tutti::runtime {

std::vector<Seam> seams_of(const SplitPlan& plan) {
    const Item items = plan.portions.back().range.end;
    std::vector<Seam> seams;
    for (const Portion& portion :
         std::span(plan.portions).subspan(plan.halo > 0 ? 1 : plan.portions.size())) {
        const auto around = [&, cut = portion.range.first](Item reach) {
            return Range{std::max<Item>(cut - reach, 0), std::min(cut + reach, items)};
        };
        seams.push_back({around(2 * plan.halo), around(plan.halo)});
    }
    return seams;
}

template <class Copy>
void Seams::for_each_overlap(const tutti_share& share, std::size_t seam, Range range,
                             const Copy& copy) const {
    const tutti_argument& window = calls_[seam].first.arguments[share.operand];
    const Item each = (share.axis == TUTTI_ROWS ? window.rows : window.cols) / seams_[seam].window.count();
    auto portion = std::ranges::upper_bound(plan_.portions, range.first, {},
                                            [](const Portion& one) { return one.range.end; });
    for (; portion != plan_.portions.end() && portion->range.first < range.end; ++portion) {
        const Range common = {std::max(range.first, portion->range.first),
                              std::min(range.end, portion->range.end)};
        tutti_argument in_window = window;
        narrow(in_window, share.axis, (common.first - seams_[seam].window.first) * each,
               common.count() * each);
        copy(portion->space, Transfer{slicer_.share_of(share, portion->range),
                                      slicer_.share_of(share, common), window, in_window});
    }
}

Seams::Seams(const Slicer& slicer, const SplitPlan& plan, std::shared_ptr<Crew> crew)
    : slicer_(slicer), plan_(plan), crew_(std::move(crew)), seams_(seams_of(plan)) {
    calls_.reserve(seams_.size());
    for (const Seam& seam : seams_) {
        Slice& slice = calls_.emplace_back(slicer.slice(seam.window), seam.window).first;
        for (const tutti_share& share : slicer.shares()) {
            slice.arguments[share.operand] = new_operand_like(slice.arguments[share.operand], slice.storages);
            if (slicer.interface.parameters[share.operand].access == TUTTI_OVERWRITE) {
                continue;
            }
            for_each_overlap(share, calls_.size() - 1, seam.window,
                             [&](SpaceId space, const Transfer& transfer) {
                                 plan.travels[share.operand] ? copy_on_host(transfer.from, transfer.to)
                                                             : copy_in(space, transfer, crew_);
                             });
        }
    }
}

void Seams::mend(bool travellers) const {
    for (std::size_t seam = 0; seam < seams_.size(); ++seam) {
        for (const tutti_share& share : slicer_.shares()) {
            if (slicer_.interface.parameters[share.operand].access == TUTTI_READ ||
                plan_.travels[share.operand] != travellers) {
                continue;
            }
            for_each_overlap(share, seam, seams_[seam].mended, [&](SpaceId space, const Transfer& forth) {
                travellers
                    ? copy_on_host(forth.to, forth.from)
                    : copy_in(space, {forth.to_operand, forth.to, forth.from_operand, forth.from}, crew_);
            });
        }
    }
}

}  // namespace tutti::runtime
