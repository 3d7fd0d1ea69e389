#include "target/staging.hpp"

namespace tutti::runtime {

Staging::~Staging() {
    for (const Copy& copy : copies_) {
        space_.release(copy.packed.buffer);
    }
}

std::int64_t Staging::stride_for(const tutti_argument& argument, Rows rows, RowShape shape) const {
    const bool stays_spaced = shape.rows > 1 && rows.pitch % argument.element_bytes == 0 &&
                              (rows.offset == 0 || space_.has_addresses());
    return stays_spaced ? static_cast<std::int64_t>(rows.pitch / argument.element_bytes) : argument.cols;
}

void Staging::present(tutti_argument& argument, tutti_access access, std::int64_t stride, Rows rows,
                      RowShape shape) {
    const auto count = static_cast<std::size_t>(argument.rows);
    const std::size_t row_bytes = static_cast<std::size_t>(argument.cols) * argument.element_bytes;
    const std::size_t pitch = static_cast<std::size_t>(stride) * argument.element_bytes;
    // Rows that touch have been taken for a single one.
    rows.pitch = shape.rows > 1 ? rows.pitch : row_bytes;
    argument.row_stride = stride;
    if ((count == 1 || rows.pitch == pitch) && (rows.offset == 0 || space_.has_addresses())) {
        argument.data = reinterpret_cast<void*>(rows.buffer + rows.offset);
        return;
    }
    copies_.reserve(copies_.size() + 1);
    const RowShape copied = pitch == row_bytes ? shape : RowShape{row_bytes, count};
    const Copy& copy = copies_.emplace_back(Copy{
        rows, {allocate_for_variant(space_, pitch * count).address, 0, pitch}, copied, access != TUTTI_READ});
    if (access != TUTTI_OVERWRITE) {
        space_.copy_within(copy.packed, rows, copy.shape);
    }
    argument.data = reinterpret_cast<void*>(copy.packed.buffer);
}

void Staging::put_back() {
    for (const Copy& copy : copies_) {
        if (copy.written) {
            space_.copy_within(copy.original, copy.packed, copy.shape);
        }
    }
}

}  // namespace tutti::runtime
