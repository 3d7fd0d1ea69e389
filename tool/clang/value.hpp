// What is known of a number or a pointer in a variant's code, for every call that the program might make.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tutti::tool {

/// A bit for each size, loop counter and thread index. Two may share a bit, which only loses proofs.
using Sources = std::uint64_t;
constexpr Sources all_sources = ~Sources{0};

struct Value {
    enum class Kind {
        unknown,
        constant,
        fixed,    ///< the caller has no say in it, but it has not been worked out
        data,     ///< the caller has a say in it, yet it may always be zero
        size,     ///< the caller can make it as large as it likes
        varying,  ///< takes several values in one call, as a loop's counter does
    };

    Kind kind = Kind::unknown;
    std::int64_t number = 0;
    Sources sources = all_sources;

    /// For a pointer into an operand, that parameter's index. The members above are then its offset.
    std::optional<unsigned> operand = std::nullopt;
    bool is_within_element = false;  ///< it points at a member, so arithmetic does not leave the element
    std::string path = {};           ///< of that member, each name after a dot

    static Value constant(std::int64_t number) { return {Kind::constant, number, 0}; }
    static Value of(Kind kind, Sources sources) { return {kind, 0, sources}; }
    static Value start_of(unsigned operand) { return {Kind::constant, 0, 0, operand}; }

    bool is(Kind wanted) const { return !operand && kind == wanted; }
    bool is_zero() const { return is(Kind::constant) && number == 0; }

    /// Whether a condition with this value can go either way.
    bool is_open() const { return operand || kind >= Kind::data; }

    /// The same, but for what was known of its magnitude.
    Value blurred() const;
};

/// The result of a binary operator of C, given by its spelling.
Value apply(std::string_view sign, const Value& left, const Value& right);

/// The result of any other function of the two.
Value mixed(const Value& left, const Value& right);

/// Whether, on both sides of this comparison, sizes can still be large and counters still vary.
bool leaves_room(std::string_view sign, const Value& left, const Value& right);

/// Whether a counter that is compared with `limit` by `sign` is seen with more than one value.
bool takes_several_steps(const Value& start, std::string_view sign, const Value& limit, const Value& step);

}  // namespace tutti::tool
