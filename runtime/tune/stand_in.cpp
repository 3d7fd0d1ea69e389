#include "tune/stand_in.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "call/invocation.hpp"
#include "support/hash.hpp"
#include "support/system.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// In elements, the gaps between rows included.
double reach_of(const tutti_argument& operand) {
    const auto rows = static_cast<double>(operand.rows);
    const auto cols = static_cast<double>(operand.cols);
    return rows > 0 && cols > 0 ? (rows - 1) * static_cast<double>(operand.row_stride) + cols : 0;
}

/// Well away from zero, where both timing and arithmetic behave oddly.
template <class Real>
void fill_at_random(void* data, std::size_t bytes) {
    const std::span values(static_cast<Real*>(data), bytes / sizeof(Real));
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = Real(0.5) + static_cast<Real>(static_cast<int>(mix(1, index) & 0xffffU)) / 0x10000;
    }
}

}  // namespace

StandIn::StandIn(const tutti_interface& interface, const tutti_argument* original, bool has_operands)
    : interface_(interface),
      original_(original),
      has_operands_(has_operands),
      arguments_(original, original + interface.parameter_count),
      storages_(interface.parameter_count) {
    // The author's inputs, these copies, and a device that is the processor may each need as much.
    double room = static_cast<double>(physical_memory_bytes()) / 4;
    for (std::size_t parameter = 0; parameter < arguments_.size(); ++parameter) {
        tutti_argument& operand = arguments_[parameter];
        if (!is_operand(interface.parameters[parameter])) {
            continue;
        }
        room -= reach_of(operand) * static_cast<double>(operand.element_bytes);
        if (room < 0) {
            throw std::bad_alloc();
        }
        storages_[parameter] =
            detail::allocate(1, static_cast<std::size_t>(reach_of(operand)), operand.element_bytes);
        operand.storage = storages_[parameter].get();
        operand.data = operand.storage->data;
        operand.held_rows = operand.held_cols = -1;
    }
    for (std::size_t parameter = 0; parameter < arguments_.size(); ++parameter) {
        fill(parameter);
    }
}

void StandIn::restore() {
    for (std::size_t parameter = 0; parameter < arguments_.size(); ++parameter) {
        if (interface_.parameters[parameter].access == TUTTI_READWRITE) {
            fill(parameter);
        }
    }
}

void StandIn::fill(std::size_t parameter) {
    const std::size_t size = bytes(parameter);
    if (size == 0) {
        return;
    }
    void* data = storages_[parameter]->data;
    detail::acquire(*storages_[parameter], {data, size, 1, size}, detail::HostAccess::write);
    const tutti_filling filling = interface_.parameters[parameter].filling;
    if (has_operands_) {
        const tutti_argument& source = original_[parameter];
        if (source.storage != nullptr) {
            detail::acquire(*source.storage, {source.data, size, 1, size}, detail::HostAccess::read);
        }
        std::memcpy(data, source.data, size);
    } else if (interface_.parameters[parameter].access == TUTTI_OVERWRITE || filling == TUTTI_FILL_ZEROS) {
        std::memset(data, 0, size);
    } else if (filling == TUTTI_FILL_FLOATS) {
        fill_at_random<float>(data, size);
    } else if (filling == TUTTI_FILL_DOUBLES) {
        fill_at_random<double>(data, size);
    } else if (arguments_[parameter].element_bytes == sizeof(int)) {
        make_up_csr(parameter, static_cast<int*>(data));
    } else {
        throw Error("CSR indices can be made up only in 32 bits; give the interface an `inputs` function");
    }
}

/// Rows of equal length, in a band. No column exceeds the shortest dense operand, whichever it indexes.
void StandIn::make_up_csr(std::size_t parameter, int* indices) const {
    const std::span parameters(interface_.parameters, interface_.parameter_count);
    const auto length_of = [&](tutti_filling filling) {
        // With several CSR operands, the arrays of one are those that stand nearest to each other.
        std::size_t nearest = SIZE_MAX;
        std::int64_t length = 0;
        for (std::size_t other = 0; other < parameters.size(); ++other) {
            const std::size_t distance = std::max(other, parameter) - std::min(other, parameter);
            if (parameters[other].filling == filling && distance < nearest) {
                nearest = distance;
                length = arguments_[other].cols;
            }
        }
        return length;
    };
    const std::int64_t rows = std::max<std::int64_t>(length_of(TUTTI_FILL_CSR_OFFSETS) - 1, 1);
    const std::int64_t entries = length_of(TUTTI_FILL_CSR_COLUMNS);
    std::int64_t cols = rows;
    for (std::size_t other = 0; other < parameters.size(); ++other) {
        if (is_operand(parameters[other]) && arguments_[other].cols > 0) {
            cols =
                std::min(cols, arguments_[other].rows > 1 ? arguments_[other].rows : arguments_[other].cols);
        }
    }
    const int first = parameters[parameter].csr_first;
    const bool is_offsets = parameters[parameter].filling == TUTTI_FILL_CSR_OFFSETS;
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
