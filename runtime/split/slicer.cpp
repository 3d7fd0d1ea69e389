#include "split/slicer.hpp"

#include <algorithm>

#include "call/narrowing.hpp"

namespace tutti::runtime {
namespace {

std::int64_t extent_along(const tutti_argument& operand, tutti_axis axis) {
    return axis == TUTTI_ROWS ? operand.rows : operand.cols;
}

}  // namespace

Item items_of(const tutti_split& split, const tutti_argument* arguments) {
    return integer_in(arguments[split.extent]);
}

std::int64_t offset_at(const tutti_argument& offsets, Item row) {
    return offsets.element_bytes == sizeof(std::int32_t)
               ? static_cast<const std::int32_t*>(offsets.data)[row]
               : static_cast<const std::int64_t*>(offsets.data)[row];
}

void set_offset(const tutti_argument& offsets, Item row, std::int64_t value) {
    if (offsets.element_bytes == sizeof(std::int32_t)) {
        static_cast<std::int32_t*>(offsets.data)[row] = static_cast<std::int32_t>(value);
    } else {
        static_cast<std::int64_t*>(offsets.data)[row] = value;
    }
}

bool is_shared_out(const tutti_split& split, std::size_t parameter) {
    return std::ranges::any_of(std::span(split.shares, split.share_count), [&](const tutti_share& share) {
        return share.operand == parameter ||
               (share.axis == TUTTI_CSR_ROWS &&
                (share.csr_offsets == parameter || share.csr_columns == parameter));
    });
}

bool Slicer::is_regular() const {
    return std::ranges::all_of(shares(), [&](const tutti_share& share) {
        if (share.axis != TUTTI_CSR_ROWS) {
            const std::int64_t extent = extent_along(whole[share.operand], share.axis);
            return share.has_surplus != 0 ? extent >= items : extent % items == 0;
        }
        const tutti_argument& offsets = whole[share.csr_offsets];
        const std::int64_t entries = whole[share.operand].cols;
        return (offsets.element_bytes == sizeof(std::int32_t) ||
                offsets.element_bytes == sizeof(std::int64_t)) &&
               offsets.cols == items + 1 && whole[share.csr_columns].cols == entries &&
               entries_of(share, {0, items}).end == entries;
    });
}

tutti_argument Slicer::share_of(const tutti_share& share, Range range) const {
    tutti_argument part = whole[share.operand];
    const std::int64_t extent = extent_along(part, share.axis);
    const std::int64_t each = share.has_surplus != 0 ? 1 : extent / items;
    narrow(part, share.axis, range.first * each, extent - (items - range.count()) * each);
    return part;
}

Range Slicer::entries_of(const tutti_share& share, Range rows) const {
    const tutti_argument& offsets = whole[share.csr_offsets];
    return {offset_at(offsets, rows.first) - offset_at(offsets, 0),
            offset_at(offsets, rows.end) - offset_at(offsets, 0)};
}

Slice Slicer::slice(Range range) const {
    Slice part;
    part.arguments.assign(whole.begin(), whole.end());
    const auto tell = [&](std::size_t value, std::int64_t count) {
        replace_integer(part.arguments[value], part.values.emplace_back(), count);
    };
    const auto cut = [&](std::size_t operand, Range run) {
        narrow(part.arguments[operand] = whole[operand], TUTTI_COLS, run.first, run.count());
    };
    tell(split.extent, range.count());
    for (const tutti_share& share : shares()) {
        if (share.axis != TUTTI_CSR_ROWS) {
            part.arguments[share.operand] = share_of(share, range);
            continue;
        }
        const Range entries = entries_of(share, range);
        cut(share.operand, entries);
        cut(share.csr_columns, entries);
        cut(share.csr_offsets, {range.first, range.end + 1});
        if (share.csr_count >= 0) {
            tell(static_cast<std::size_t>(share.csr_count), entries.count());
        }
    }
    return part;
}

void Slicer::describe(Slice& slice) const {
    slice.context.assign(interface.context_count + 1, 0);
    slice.allowed.assign(interface.variant_count, 1);
    split.describe(slice.arguments.data(), slice.context.data(), slice.allowed.data());
}

const tutti_share* Slicer::sparse_share() const {
    const auto found = std::ranges::find(shares(), TUTTI_CSR_ROWS, &tutti_share::axis);
    return found != shares().end() ? &*found : nullptr;
}

}  // namespace tutti::runtime
