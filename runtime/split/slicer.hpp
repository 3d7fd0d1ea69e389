// The arguments of a run of a call's items. Nothing here takes the monitor's lock.
#pragma once

#include <deque>
#include <span>

#include "call/invocation.hpp"
#include "select/profile.hpp"
#include "tutti/storage.hpp"

namespace tutti::runtime {

struct Range {
    Item first = 0;
    Item end = 0;

    Item count() const { return end - first; }
    bool operator==(const Range&) const = default;
};

/// A call of its own, which lives as long as this does.
struct Slice {
    std::vector<tutti_argument> arguments;
    std::vector<double> context;
    std::vector<unsigned char> allowed;
    std::deque<std::int64_t> values;
    std::vector<detail::StoragePointer> storages;
};

Item items_of(const tutti_split& split, const tutti_argument* arguments);

/// Of 32 or 64 bits, on the host.
std::int64_t offset_at(const tutti_argument& offsets, Item row);
void set_offset(const tutti_argument& offsets, Item row, std::int64_t value);

/// Whether a parameter has something for each item. CSR offsets have, and so have columns.
bool is_shared_out(const tutti_split& split, std::size_t parameter);

class Slicer {
public:
    /// `whole` must outlive this, and may change meanwhile.
    Slicer(const tutti_interface& of, const tutti_split& how, std::span<const tutti_argument> all)
        : interface(of), split(how), whole(all), items(items_of(how, all.data())) {}

    /// Whether every operand has as much for each item. Reads the first and last CSR offsets.
    bool is_regular() const;

    /// Of a dense operand.
    tutti_argument share_of(const tutti_share& share, Range range) const;
    /// Reads CSR offsets.
    Range entries_of(const tutti_share& share, Range rows) const;

    /// Its CSR offsets still count from the whole's first entry.
    Slice slice(Range range) const;
    /// Fills in the slice's context, and the variants that its constraints allow.
    void describe(Slice& slice) const;

    /// The first share that is sparse, or null.
    const tutti_share* sparse_share() const;
    std::span<const tutti_share> shares() const { return {split.shares, split.share_count}; }

    const tutti_interface& interface;
    const tutti_split& split;
    const std::span<const tutti_argument> whole;
    const Item items;
};

}  // namespace tutti::runtime
