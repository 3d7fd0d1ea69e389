// Each part of a call reduces into an operand of its own, and the host folds those in order. Without the
// lock.
#pragma once

#include "split/slicer.hpp"

namespace tutti::runtime {

class Reductions {
public:
    explicit Reductions(const Slicer& slicer) : slicer_(slicer) {}

    /// Parts come in the order of their items.
    void give_own_operands(Slice& part);
    /// Once the parts have ended.
    void fold() const;

private:
    const Slicer& slicer_;
    std::vector<tutti_argument> partials_;  ///< by part, and then by reduction
    std::vector<detail::StoragePointer> storages_;
};

}  // namespace tutti::runtime
