// Puts a call's items in the order of their costs, and its results back in the caller's. Without the lock.
#pragma once

#include "split/plan.hpp"

namespace tutti::runtime {

class OrderedOperands {
public:
    /// Replaces each of `arguments` that has something for each item by an ordered copy.
    OrderedOperands(const Slicer& original, const SplitPlan& plan, std::span<tutti_argument> arguments);

    /// Once the parts have ended.
    void put_results_back() const;

private:
    Item item_at(Item place) const;
    void order_offsets(const tutti_share& share);
    void order(const tutti_share& share, std::size_t parameter);
    void move_items(const tutti_share& share, const tutti_argument& given, const tutti_argument& ordered,
                    bool back) const;

    const Slicer& original_;
    std::span<const std::uint32_t> order_;
    std::span<tutti_argument> arguments_;
    Item on_host_ = 0;  ///< the first so many
    Item host_stride_ = 1;
    std::uint64_t recipe_ = 0;
    std::vector<detail::StoragePointer> storages_;
};

}  // namespace tutti::runtime
