#include "api/block_cutter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "call/arguments.hpp"
#include "call/narrowing.hpp"
#include "tutti/region.h"

namespace tutti::runtime {

BlockCutter::BlockCutter(const tutti_interface& interface, std::span<const tutti_argument> whole,
                         const tutti_partition& partition, const std::int64_t* block_sizes,
                         std::int64_t free_count)
    : interface_(interface),
      whole_(whole),
      cuts_(partition.cuts, partition.cut_count),
      shapes_(partition.shapes, partition.shape_count),
      shape_values_(partition.shape_count) {
    std::array<const tutti_cut*, 2> leaders{};
    for (std::size_t index = 0; index < cuts_.size(); ++index) {
        const tutti_cut& cut = cuts_[index];
        const auto loop = static_cast<std::size_t>(cut.loop);
        if (cut.is_free != 0) {
            continue;
        }
        const std::int64_t items = cut.axis == TUTTI_CSR_ROWS ? whole_[cut.operand].cols : extent_of(cut);
        const std::int64_t wanted = block_sizes[index] > 0 ? items / block_sizes[index] : 1;
        const std::int64_t count =
            std::clamp<std::int64_t>(wanted, 1, std::max<std::int64_t>(extent_of(cut), 1));
        if (leaders[loop] != nullptr && count != counts_[loop]) {
            refuse_argument(interface_, cut.operand,
                            fmt::format("is cut into {} blocks, but '{}', which it goes with, into {}", count,
                                        interface.parameters[leaders[loop]->operand].name, counts_[loop]));
        }
        leaders[loop] = &cut;
        counts_[loop] = count;
    }
    for (const tutti_cut& cut : cuts_) {
        const auto loop = static_cast<std::size_t>(cut.loop);
        if (leaders[loop] == nullptr) {
            // Two free indices would multiply, so the second stays whole.
            const std::int64_t most =
                counts_[1 - loop] > 1 ? 1 : (counts_[loop] > 0 ? counts_[loop] : free_count);
            counts_[loop] = std::clamp<std::int64_t>(extent_of(cut), 1, most);
        }
    }
    counts_ = {std::max<std::int64_t>(counts_[0], 1), std::max<std::int64_t>(counts_[1], 1)};
}

std::int64_t BlockCutter::extent_of(const tutti_cut& cut) const {
    if (cut.axis == TUTTI_CSR_ROWS) {
        return std::max<std::int64_t>(whole_[cut.csr_offsets].cols - 1, 0);
    }
    return cut.axis == TUTTI_ROWS ? whole_[cut.operand].rows : whole_[cut.operand].cols;
}

/// The first blocks take what is left over.
BlockCutter::Run BlockCutter::run_of(const tutti_cut& cut, const Indices& block) const {
    const auto loop = static_cast<std::size_t>(cut.loop);
    const std::int64_t each = extent_of(cut) / counts_[loop];
    const std::int64_t longer = extent_of(cut) % counts_[loop];
    return {block[loop] * each + std::min(block[loop], longer), each + (block[loop] < longer ? 1 : 0)};
}

void BlockCutter::narrow(std::size_t operand, tutti_axis axis, Run run) {
    runtime::narrow(block_[operand], axis, run.first, run.count);
}

/// Gives the block offsets of its own, which start where the whole's do, and says which entries it has.
template <class Offset>
BlockCutter::Run BlockCutter::rebase_offsets(const tutti_cut& cut, Run rows) {
    const tutti_argument& all = whole_[cut.csr_offsets];
    const auto* offsets = static_cast<const Offset*>(all.data);
    const std::size_t bytes = static_cast<std::size_t>(all.cols) * sizeof(Offset);
    all.storage != nullptr ? detail::acquire_element(all.storage, offsets, bytes, detail::HostAccess::read)
                           : detail::access_plain(offsets, bytes, false);
    // Blocks are counted from the first offset, so that must be where the entries begin.
    if (offsets[0] > 1 && offsets[all.cols - 1] - offsets[0] != whole_[cut.operand].cols) {
        refuse_argument(interface_, cut.csr_offsets,
                        "must start at the index base for its matrix to be partitioned");
    }
    const Run entries = {offsets[rows.first] - offsets[0],
                         offsets[rows.first + rows.count] - offsets[rows.first]};
    if (entries.first < 0 || entries.count < 0 || entries.first + entries.count > whole_[cut.operand].cols) {
        refuse_argument(interface_, cut.csr_offsets,
                        fmt::format("does not rise within the {} entries at row {}", whole_[cut.operand].cols,
                                    rows.first));
    }
    const detail::StoragePointer& own =
        offsets_.emplace_back(detail::allocate(1, static_cast<std::size_t>(rows.count + 1), sizeof(Offset)));
    std::transform(offsets + rows.first, offsets + rows.first + rows.count + 1,
                   static_cast<Offset*>(own->data),
                   [&](Offset offset) { return static_cast<Offset>(offset - entries.first); });
    block_[cut.csr_offsets].data = own->data;
    block_[cut.csr_offsets].storage = own.get();
    return entries;
}

void BlockCutter::cut_sparse(const tutti_cut& cut, Run rows) {
    const tutti_argument& offsets = whole_[cut.csr_offsets];
    narrow(cut.csr_offsets, TUTTI_COLS, {0, rows.count + 1});
    Run entries = {0, whole_[cut.operand].cols / counts_[static_cast<std::size_t>(cut.loop)]};
    if (offsets.data != nullptr) {
        if (offsets.element_bytes != sizeof(std::int32_t) && offsets.element_bytes != sizeof(std::int64_t)) {
            refuse_argument(interface_, cut.csr_offsets,
                            "must hold integers of 32 or 64 bits for its matrix to be partitioned");
        }
        entries = offsets.element_bytes == sizeof(std::int32_t) ? rebase_offsets<std::int32_t>(cut, rows)
                                                                : rebase_offsets<std::int64_t>(cut, rows);
    }
    narrow(cut.operand, TUTTI_COLS, entries);
    narrow(cut.csr_columns, TUTTI_COLS, entries);
}

void BlockCutter::tell_shapes() {
    for (std::size_t index = 0; index < shapes_.size(); ++index) {
        const tutti_shape& shape = shapes_[index];
        const tutti_argument& operand = block_[shape.operand];
        const std::int64_t extent =
            shape.axis == TUTTI_ROWS ? operand.rows : operand.cols - (shape.axis == TUTTI_CSR_ROWS ? 1 : 0);
        // A block is no larger than the whole, whose extent fitted the type.
        if (!replace_integer(block_[shape.value], shape_values_[index], extent)) {
            refuse_argument(interface_, shape.value,
                            "must be an integer of at most 64 bits to give a block's size");
        }
    }
}

const tutti_argument* BlockCutter::arguments_of(const Indices& block) {
    block_.assign(whole_.begin(), whole_.end());
    offsets_.clear();
    for (const tutti_cut& cut : cuts_) {
        if (counts_[static_cast<std::size_t>(cut.loop)] > 1) {
            cut.axis == TUTTI_CSR_ROWS ? cut_sparse(cut, run_of(cut, block))
                                       : narrow(cut.operand, cut.axis, run_of(cut, block));
        }
    }
    tell_shapes();
    return block_.data();
}

}  // namespace tutti::runtime
