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

void Staging::present(tutti_argument& argument, tutti_access access, bool may_be_spaced, Rows rows,
                      RowShape shape) {
    const bool is_spaced = shape.rows > 1 && rows.pitch != shape.row_bytes;
    const bool stride_can_be_told = may_be_spaced && rows.pitch % argument.element_bytes == 0;
    if ((is_spaced && !stride_can_be_told) || (rows.offset != 0 && !space_.has_addresses())) {
        copies_.reserve(copies_.size() + 1);
        const Rows packed = {space_.allocate(shape.row_bytes * shape.rows), 0, shape.row_bytes};
        copies_.push_back({rows, packed, shape, access != TUTTI_READ});
        if (access != TUTTI_OVERWRITE) {
            space_.copy_within(packed, rows, shape);
        }
        argument.data = reinterpret_cast<void*>(packed.buffer);
        argument.row_stride = argument.cols;
        return;
    }
    argument.data = reinterpret_cast<void*>(rows.buffer + rows.offset);
    argument.row_stride =
        is_spaced ? static_cast<std::int64_t>(rows.pitch / argument.element_bytes) : argument.cols;
}

void Staging::put_back() {
    for (const Copy& copy : copies_) {
        if (copy.written) {
            space_.copy_within(copy.original, copy.packed, copy.shape);
        }
    }
}

}  // namespace tutti::runtime
