// What the numbers of a call's context mean to the models.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include "perfmodel/demand.hpp"
#include "perfmodel/point.hpp"
#include "support/hash.hpp"
#include "tutti/glue.h"

namespace tutti::runtime {

struct Context {
    /// The glue's; the sum of the items' costs and their wide cost, if those are declared; and the spread of
    /// each CSR operand's row lengths.
    std::vector<double> values;
    std::uint64_t key = 0;  ///< the same for contexts that are too alike to tell apart
    Demand demand = {};
};

/// Folds a value into a key by its sign, its exponent and its first `bits`, or whole if it is a category.
/// The key's low bits are poor until it has been through mix().
inline std::uint64_t mix_roughly(std::uint64_t key, double value, tutti_meaning meaning, unsigned bits) {
    const auto pattern = std::bit_cast<std::uint64_t>(value);
    return (key + (meaning == TUTTI_CATEGORY ? std::rotr(pattern, 32) : pattern >> (52 - bits))) *
           0x9e3779b97f4a7c15;
}

/// For where contexts that are nearly alike must not share an answer.
inline std::uint64_t exact_key_of(std::span<const double> values) {
    std::uint64_t key = 1;
    for (const double value : values) {
        key = mix(mix(key, std::bit_cast<std::uint64_t>(value)), 0);
    }
    return key;
}

class ContextLayout {
public:
    explicit ContextLayout(const tutti_interface& interface);

    std::uint64_t key_of(std::span<const double> values) const;
    Point point_of(std::span<const double> values) const;
    /// Such as "mode=2, transposed=1". Values of zero are left out.
    std::string category_of(std::span<const double> values) const;

    const std::vector<std::string>& names() const { return names_; }
    /// The parameters that hold CSR offsets, in the order of their spreads.
    const std::vector<std::size_t>& offsets() const { return offsets_; }
    std::vector<std::string> size_names() const { return names_of(sizes_); }
    std::vector<std::string> hint_names() const { return names_of(hints_); }

private:
    std::vector<std::string> names_of(const std::vector<std::size_t>& items) const;

    std::vector<std::string> names_;
    std::vector<tutti_meaning> meanings_;
    std::vector<std::size_t> offsets_;
    // Indices of values.
    std::vector<std::size_t> sizes_;
    std::vector<std::size_t> hints_;
    std::vector<std::size_t> categories_;
};

/// The mean length of the row that an entry lies in, over the mean length of a row: one if all are equal.
/// It looks at a bounded number of offsets, and is safe on any values.
double row_length_spread(const tutti_argument& offsets);

}  // namespace tutti::runtime
