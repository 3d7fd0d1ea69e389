#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace tutti::runtime {

/// The host bytes that an operand covers: rows of equal length, `pitch` apart. Unbroken bytes are one row.
struct Footprint {
    std::uintptr_t begin = 0;
    std::size_t row_bytes = 0;
    std::size_t rows = 1;
    std::size_t pitch = 0;

    static Footprint of_bytes(std::uintptr_t begin, std::size_t bytes) { return {begin, bytes, 1, bytes}; }

    static Footprint of_rows(const void* data, std::size_t row_bytes, std::size_t rows, std::size_t pitch) {
        const auto begin = reinterpret_cast<std::uintptr_t>(data);
        const bool unbroken = rows <= 1 || row_bytes == 0 || pitch == row_bytes;
        return unbroken ? of_bytes(begin, row_bytes * rows) : Footprint{begin, row_bytes, rows, pitch};
    }

    bool operator==(const Footprint&) const = default;

    std::size_t bytes() const { return row_bytes * rows; }
    std::uintptr_t end() const { return begin + (rows - 1) * pitch + row_bytes; }
    bool is_unbroken() const { return rows == 1; }

    /// Exact, except that interleaved rows of different pitches are taken to overlap.
    bool overlaps(const Footprint& other) const {
        if (row_bytes == 0 || other.row_bytes == 0 || end() <= other.begin || other.end() <= begin) {
            return false;
        }
        if (other.begin < begin) {
            return other.overlaps(*this);
        }
        if (is_unbroken() || (!other.is_unbroken() && other.pitch != pitch)) {
            return true;
        }
        // Does the other's first row start inside one of ours, or reach into our next?
        const std::size_t column = (other.begin - begin) % pitch;
        return column < row_bytes || column + other.row_bytes > pitch;
    }

    bool contains(const Footprint& other) const {
        if (other.begin < begin || other.end() > end()) {
            return false;
        }
        return is_unbroken() || ((other.is_unbroken() || other.pitch == pitch) &&
                                 (other.begin - begin) % pitch + other.row_bytes <= row_bytes);
    }

    /// The shortest unbroken footprint that contains both.
    Footprint hull(const Footprint& other) const {
        const std::uintptr_t first = std::min(begin, other.begin);
        return of_bytes(first, std::max(end(), other.end()) - first);
    }
};

}  // namespace tutti::runtime
