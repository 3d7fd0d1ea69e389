#include "split/ordering.hpp"

#include <cstring>
#include <numeric>

#include "split/chores.hpp"
#include "split/derived.hpp"
#include "support/hash.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

constexpr std::uint64_t purpose_of_ordering = UINT64_MAX;

/// Most items are a number or two, and a copy of a known size needs no call.
void copy_bytes(std::byte* to, const std::byte* from, std::size_t bytes) {
    switch (bytes) {
        case 4:
            std::memcpy(to, from, 4);
            break;
        case 8:
            std::memcpy(to, from, 8);
            break;
        default:
            std::memcpy(to, from, bytes);
    }
}

std::vector<std::size_t> operands_of(const tutti_share& share) {
    return share.axis == TUTTI_CSR_ROWS ? std::vector{share.operand, share.csr_columns}
                                        : std::vector{share.operand};
}

}  // namespace

OrderedOperands::OrderedOperands(const Slicer& original, const SplitPlan& plan,
                                 std::span<tutti_argument> arguments)
    : original_(original), order_(plan.ordered_by->ordering().items), arguments_(arguments) {
    on_host_ = plan.portions[0].space == host_space ? plan.portions[0].range.end : 0;
    host_stride_ = on_host_ * 618 / 1000 + 1;
    while (on_host_ > 0 && std::gcd(host_stride_, on_host_) != 1) {
        ++host_stride_;
    }
    recipe_ = mix(mix(mix(1, plan.ordered_by->id), 0), static_cast<std::uint64_t>(on_host_)) | 1U;
    for (const tutti_share& share : original.shares()) {
        if (share.axis == TUTTI_CSR_ROWS) {
            order_offsets(share);
        }
        for (const std::size_t parameter : operands_of(share)) {
            order(share, parameter);
        }
    }
}

/// The host's items are shuffled, so that a team is balanced however it deals them out.
Item OrderedOperands::item_at(Item place) const {
    const auto rank = static_cast<std::uint64_t>(place);
    return order_[place < on_host_
                      ? rank * static_cast<std::uint64_t>(host_stride_) % static_cast<std::uint64_t>(on_host_)
                      : rank];
}

void OrderedOperands::order_offsets(const tutti_share& share) {
    const tutti_argument& given = original_.whole[share.csr_offsets];
    const auto fill = [&](const tutti_argument& ordered) {
        set_offset(ordered, 0, offset_at(given, 0));
        for (Item place = 0; place < original_.items; ++place) {
            const Item row = item_at(place);
            const Item length = original_.entries_of(share, {row, row + 1}).count();
            if (length < 0) {
                throw Error(std::string(original_.interface.name) + ": '" +
                            original_.interface.parameters[share.csr_offsets].name + "' falls at row " +
                            std::to_string(row));
            }
            set_offset(ordered, place + 1, offset_at(ordered, place) + length);
        }
    };
    arguments_[share.csr_offsets] =
        derived_from(given, given, {purpose_of_ordering, recipe_}, fill, storages_);
}

void OrderedOperands::order(const tutti_share& share, std::size_t parameter) {
    const tutti_argument& given = original_.whole[parameter];
    const tutti_access access = original_.interface.parameters[parameter].access;
    const std::uint64_t rows =
        share.axis == TUTTI_CSR_ROWS ? version_of(original_.whole[share.csr_offsets]) : 1;
    const std::uint64_t recipe =
        access == TUTTI_READ && rows != 0 ? mix(mix(recipe_, rows), share.axis) | 1U : 0;
    const auto fill = [&](const tutti_argument& ordered) {
        if (access != TUTTI_OVERWRITE) {
            fetch_operand(given, false);
            move_items(share, given, ordered, false);
        }
    };
    arguments_[parameter] = derived_from(given, given, {purpose_of_ordering, recipe}, fill, storages_);
}

void OrderedOperands::move_items(const tutti_share& share, const tutti_argument& given,
                                 const tutti_argument& ordered, bool back) const {
    const bool by_rows = share.axis == TUTTI_ROWS;
    const Item each = (by_rows ? given.rows : given.cols) / original_.items;
    const auto move = [&](Item given_element, Item ordered_element, Item count) {
        std::byte* there = static_cast<std::byte*>(given.data) +
                           static_cast<std::size_t>(given_element) * given.element_bytes;
        std::byte* here = static_cast<std::byte*>(ordered.data) +
                          static_cast<std::size_t>(ordered_element) * given.element_bytes;
        copy_bytes(back ? there : here, back ? here : there,
                   static_cast<std::size_t>(count) * given.element_bytes);
    };
    share_among_team(given.rows * given.cols > 0 ? original_.items : 0, [&](Item first, Item end) {
        for (Item place = first; place < end; ++place) {
            const Item item = item_at(place);
            if (share.axis == TUTTI_CSR_ROWS) {
                const Range entries = original_.entries_of(share, {item, item + 1});
                const tutti_argument& offsets = arguments_[share.csr_offsets];
                move(entries.first, offset_at(offsets, place) - offset_at(offsets, 0), entries.count());
                continue;
            }
            for (Item row = 0; row < (by_rows ? each : given.rows); ++row) {
                by_rows ? move((item * each + row) * given.row_stride,
                               (place * each + row) * ordered.row_stride, given.cols)
                        : move(row * given.row_stride + item * each, row * ordered.row_stride + place * each,
                               each);
            }
        }
    });
}

void OrderedOperands::put_results_back() const {
    for (const tutti_share& share : original_.shares()) {
        for (const std::size_t parameter : operands_of(share)) {
            if (original_.interface.parameters[parameter].access != TUTTI_READ) {
                fetch_operand(arguments_[parameter], false);
                fetch_operand(original_.whole[parameter], true);
                move_items(share, original_.whole[parameter], arguments_[parameter], true);
            }
        }
    }
}

}  // namespace tutti::runtime
