// The arguments of each block of a partitioned call.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "tutti/storage.hpp"

namespace tutti::runtime {

class BlockCutter {
public:
    using Indices = std::array<std::int64_t, 2>;

    /// `free_count` is the number of blocks where Tutti may choose. Throws a tutti::Error if the operands
    /// that follow one index do not make equally many blocks.
    BlockCutter(const tutti_interface& interface, std::span<const tutti_argument> whole,
                const tutti_partition& partition, const std::int64_t* block_sizes, std::int64_t free_count);

    const Indices& counts() const { return counts_; }

    /// Good until the next call of this function. Reads CSR offsets, unless they are null.
    const tutti_argument* arguments_of(const Indices& block);

private:
    struct Run {
        std::int64_t first;
        std::int64_t count;
    };

    std::int64_t extent_of(const tutti_cut& cut) const;
    Run run_of(const tutti_cut& cut, const Indices& block) const;
    void narrow(std::size_t operand, tutti_axis axis, Run run);
    template <class Offset>
    Run rebase_offsets(const tutti_cut& cut, Run rows);
    void cut_sparse(const tutti_cut& cut, Run rows);
    void tell_shapes();

    const tutti_interface& interface_;
    std::span<const tutti_argument> whole_;
    std::span<const tutti_cut> cuts_;
    std::span<const tutti_shape> shapes_;
    Indices counts_ = {0, 0};
    std::vector<tutti_argument> block_;
    std::vector<std::int64_t> shape_values_;
    std::vector<detail::StoragePointer> offsets_;
};

}  // namespace tutti::runtime
