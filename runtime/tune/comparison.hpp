// Whether two variants' results agree, and where they first do not.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include "tutti/glue.h"

namespace tutti::runtime {

struct Difference {
    std::size_t element = 0;  ///< the first that differs
    std::size_t count = 0;    ///< of those that do
    std::string found;
    std::string expected;
    double tolerance = 0;  ///< the one that was applied
};

/// The largest finite magnitude among real numbers; zero for any others.
double largest_magnitude(tutti_numbers numbers, std::span<const std::byte> elements);

/// Compares packed elements of the kind that `operand` describes. Real numbers may differ by `tolerance`
/// times `scale`; a negative tolerance asks for their type's default. All else must be equal.
std::optional<Difference> compare(const tutti_argument& operand, std::span<const std::byte> expected,
                                  std::span<const std::byte> found, double tolerance, double scale);

/// Such as "y[7]" or "c[2][5]". An index outside the operand may be negative.
std::string element_name(const std::string& name, const tutti_argument& operand, std::int64_t row_length,
                         std::int64_t index);

}  // namespace tutti::runtime
