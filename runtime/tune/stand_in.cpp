#include "tune/stand_in.hpp"

#include <algorithm>
#include <cstring>

#include "support/hash.hpp"
#include "support/system.hpp"
#include "tune/reals.hpp"
#include "tutti/error.hpp"
#include "tutti/operand.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t page_bytes = 4096;

/// In elements, the gaps between rows included.
double reach_of(const tutti_argument& operand) {
    const auto rows = static_cast<double>(operand.rows);
    const auto cols = static_cast<double>(operand.cols);
    return rows > 0 && cols > 0 ? (rows - 1) * static_cast<double>(operand.row_stride) + cols : 0;
}

/// Calls `visit(row, offset, bytes)` for stretches that cover the operand's rows, on every core if they are
/// many: filling fresh pages is most of what a large point costs.
template <class Visit>
void for_each_stretch(const tutti_argument& operand, const Visit& visit) {
    constexpr std::size_t stretch_bytes = std::size_t{1} << 20U;
    const std::size_t row_bytes = static_cast<std::size_t>(operand.cols) * operand.element_bytes;
    const auto rows = static_cast<std::size_t>(operand.rows);
    const std::size_t per_row = (row_bytes + stretch_bytes - 1) / stretch_bytes;
#pragma omp parallel for schedule(static) if (rows * row_bytes > 16 * stretch_bytes)
    for (std::size_t index = 0; index < rows * per_row; ++index) {
        const std::size_t offset = index % per_row * stretch_bytes;
        visit(index / per_row, offset, std::min(stretch_bytes, row_bytes - offset));
    }
}

std::byte* address_in(const tutti_argument& operand, std::size_t row, std::size_t offset) {
    return static_cast<std::byte*>(operand.data) +
           row * static_cast<std::size_t>(operand.row_stride) * operand.element_bytes + offset;
}

/// Well away from zero, where both timing and arithmetic behave oddly.
template <class Real>
void fill_at_random(std::byte* data, std::size_t bytes, std::uint64_t seed) {
    constexpr int steps = 1 << 23;
    const std::span values(reinterpret_cast<Real*>(data), bytes / sizeof(Real));
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] =
            Real(0.5) + static_cast<Real>(static_cast<int>(mix(mix(seed, index), 0) % steps)) / steps;
    }
}

}  // namespace

StandIn::StandIn(const Specimen& specimen, Margins margins)
    : original_(specimen.invocation),
      has_operands_(specimen.has_operands),
      arguments_(original_.arguments, original_.arguments + original_.interface.parameter_count),
      storages_(arguments_.size()) {
    // The author's inputs, these copies, and a device that is the processor may each need as much.
    double bytes_left = static_cast<double>(physical_memory_bytes()) / (margins == Margins::none ? 4 : 8);
    for (std::size_t parameter = 0; parameter < arguments_.size(); ++parameter) {
        if (original_.interface.parameters[parameter].access != TUTTI_VALUE) {
            make_room(parameter, margins, bytes_left);
        }
    }
    for (std::size_t parameter = 0; parameter < arguments_.size(); ++parameter) {
        if (is_operand(original_.interface.parameters[parameter])) {
            fill(parameter);
        }
    }
}

void StandIn::make_room(std::size_t parameter, Margins margins, double& bytes_left) {
    const tutti_parameter& described = original_.interface.parameters[parameter];
    tutti_argument& operand = arguments_[parameter];
    // A variant that is told no stride would get a packed copy, with no margins.
    operand.row_stride = described.stride_group != 0 ? operand.row_stride : operand.cols;
    const double bytes = reach_of(operand) * static_cast<double>(operand.element_bytes);
    bytes_left -= bytes;
    if (bytes_left < 0) {
        throw std::bad_alloc();
    }
    // Wide enough for one row too many.
    const std::size_t pitch =
        static_cast<std::size_t>(operand.rows > 1 ? operand.row_stride : 1) * operand.element_bytes;
    const std::size_t after = margins != Margins::none ? (pitch / page_bytes + 4) * page_bytes : 0;
    const std::size_t before = margins == Margins::around ? after : 0;
    storages_[parameter] = detail::allocate(1, before + static_cast<std::size_t>(bytes) + after, 1);
    operand.data = static_cast<std::byte*>(storages_[parameter]->data) + before;
    operand.storage = is_operand(described) ? storages_[parameter].get() : nullptr;
    operand.held_rows = operand.held_cols = -1;
}

std::span<std::byte> StandIn::memory(std::size_t parameter, detail::HostAccess access) {
    tutti_storage& all = storage(parameter);
    detail::acquire(all, {all.data, all.bytes, 1, all.bytes}, access);
    return {static_cast<std::byte*>(all.data), all.bytes};
}

void StandIn::restore() {
    for (std::size_t parameter = 0; parameter < arguments_.size(); ++parameter) {
        if (original_.interface.parameters[parameter].access == TUTTI_READWRITE) {
            fill(parameter);
        }
    }
}

void StandIn::fill(std::size_t parameter) {
    const tutti_parameter& described = original_.interface.parameters[parameter];
    const tutti_argument& operand = arguments_[parameter];
    const tutti_argument& source = original_.arguments[parameter];
    if (reach_of(operand) == 0) {
        return;
    }
    tutti_storage& all = storage(parameter);
    detail::discard(&all, {all.data, all.bytes, 1, all.bytes});
    const bool is_read = described.access != TUTTI_OVERWRITE;
    if (is_read && has_operands_) {
        detail::fetch(source.storage, source.data,
                      static_cast<std::size_t>(reach_of(source)) * source.element_bytes);
    } else if (is_read && described.role != TUTTI_PLAIN) {
        return make_up_csr(parameter);
    }
    for_each_stretch(operand, [&](std::size_t row, std::size_t offset, std::size_t bytes) {
        std::byte* const to = address_in(operand, row, offset);
        const std::uint64_t seed = mix(mix(parameter + 1, row), offset);
        if (is_read && has_operands_) {
            std::memcpy(to, address_in(source, row, offset), bytes);
        } else if (!is_read || !visit_reals(operand.numbers, [&]<class Real>(Real) {
                       fill_at_random<Real>(to, bytes, seed);
                   })) {
            // Integers may be indices, so they are never random.
            std::memset(to, 0, bytes);
        }
    });
}

/// Rows of equal length, in a band. No column exceeds the shortest dense operand, whichever it indexes.
void StandIn::make_up_csr(std::size_t parameter) {
    if (arguments_[parameter].element_bytes != sizeof(int)) {
        throw Error("CSR indices can be made up only in 32 bits; give the interface an `inputs` function");
    }
    auto* const indices = static_cast<int*>(arguments_[parameter].data);
    const std::span parameters(original_.interface.parameters, original_.interface.parameter_count);
    const auto length_of = [&](tutti_role role) {
        // With several CSR operands, the arrays of one are those that stand nearest to each other.
        std::size_t nearest = SIZE_MAX;
        std::int64_t length = 0;
        for (std::size_t other = 0; other < parameters.size(); ++other) {
            const std::size_t distance = std::max(other, parameter) - std::min(other, parameter);
            if (parameters[other].role == role && distance < nearest) {
                nearest = distance;
                length = arguments_[other].cols;
            }
        }
        return length;
    };
    const std::int64_t rows = std::max<std::int64_t>(length_of(TUTTI_CSR_OFFSETS) - 1, 1);
    const std::int64_t entries = length_of(TUTTI_CSR_COLUMNS);
    std::int64_t cols = rows;
    for (std::size_t other = 0; other < parameters.size(); ++other) {
        if (is_operand(parameters[other]) && arguments_[other].cols > 0) {
            cols =
                std::min(cols, arguments_[other].rows > 1 ? arguments_[other].rows : arguments_[other].cols);
        }
    }
    const int first = parameters[parameter].csr_first;
    const bool is_offsets = parameters[parameter].role == TUTTI_CSR_OFFSETS;
    for (std::int64_t row = 0; row < arguments_[parameter].cols && is_offsets; ++row) {
        indices[row] = first + static_cast<int>(entries * row / rows);
    }
    for (std::int64_t row = 0; row < rows && !is_offsets; ++row) {
        const std::int64_t begin = entries * row / rows;
        const std::int64_t length = entries * (row + 1) / rows - begin;
        const std::int64_t leftmost = std::max<std::int64_t>(0, std::min(row, cols - length));
        for (std::int64_t entry = 0; entry < length; ++entry) {
            indices[begin + entry] = first + static_cast<int>((leftmost + entry) % cols);
        }
    }
}

}  // namespace tutti::runtime
