// Makes a whole call's arguments into those of a block, or of a part.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "tutti/glue.h"

namespace tutti::runtime {

/// To `count` rows, or else columns, from `first` on.
inline void narrow(tutti_argument& operand, tutti_axis axis, std::int64_t first, std::int64_t count) {
    const std::int64_t skipped = axis == TUTTI_ROWS ? first * operand.row_stride : first;
    if (operand.data != nullptr) {
        operand.data =
            static_cast<std::byte*>(operand.data) + static_cast<std::size_t>(skipped) * operand.element_bytes;
    }
    (axis == TUTTI_ROWS ? operand.rows : operand.cols) = count;
    // The whole has been checked against what holds it.
    operand.held_rows = operand.held_cols = -1;
}

/// Calls `use` with a zero of the signed type of that size. Says whether there is one.
template <class Use>
bool with_integer_of(std::size_t bytes, const Use& use) {
    const auto attempt = [&](auto zero) { return bytes == sizeof zero && (use(zero), true); };
    return attempt(std::int32_t{}) || attempt(std::int64_t{}) || attempt(std::int16_t{}) ||
           attempt(std::int8_t{});
}

/// Zero if it is no integer of at most 64 bits.
inline std::int64_t integer_in(const tutti_argument& value) {
    std::int64_t result = 0;
    with_integer_of(value.element_bytes, [&](auto number) {
        std::memcpy(&number, value.data, sizeof number);
        result = number;  // NOLINT(bugprone-signed-char-misuse): it is a number
    });
    return result;
}

/// Points the value at `room`, which then holds `count` in the value's own type. False as for integer_in().
inline bool replace_integer(tutti_argument& value, std::int64_t& room, std::int64_t count) {
    value.data = &room;
    return with_integer_of(value.element_bytes, [&](auto number) {
        number = static_cast<decltype(number)>(count);
        std::memcpy(&room, &number, sizeof number);
    });
}

}  // namespace tutti::runtime
