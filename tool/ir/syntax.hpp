// The scraps of C that a description holds: types, and constant expressions.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tutti::tool {

/// A scrap is malformed. The message gives the fault and the remedy; the front end knows where it stood.
class SyntaxError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// What the spelling of a type tells. Any name but the built-in and standard ones is the user's own.
struct Type {
    enum class Kind { integer, floating, nothing, users_own };

    std::string base;  ///< the value's type, or the pointer's element type, without const
    Kind kind = Kind::users_own;
    bool is_const = false;
    bool is_pointer = false;
    bool is_reference = false;                  ///< to a constant value
    std::vector<std::string> row_extents = {};  ///< of the arrays that it points to, as in `float (*)[M][N]`

    /// Qualifiers that do not change a signature are gone, and so are the row extents.
    std::string spelling() const;
    /// As a parameter is declared. With no name, the whole type.
    std::string declaring(const std::string& name) const;
    bool is_arithmetic() const { return kind == Kind::integer || kind == Kind::floating; }

    /// False only where this type is known to be too narrow for the value.
    bool can_hold(double value) const;
};

Type parse_type(std::string_view text);

struct IntegerWidth {
    int bits;
    bool is_signed;
};

/// Zero bits: the spelling is no integer type that we know.
IntegerWidth integer_width(const std::string& base);

struct Constant {
    double value = 0;
    bool is_integer = true;
};

/// Evaluates numbers, brackets and + - * / % << >> by C's rules. Integers are exact, up to 2^53.
Constant evaluate(std::string_view text);

/// Likewise, with comparisons and ! && || too.
Constant evaluate_condition(std::string_view text);

/// Refuses an extent that cannot be an expression. Its names are left to the compiler.
void check_expression(std::string_view text);

}  // namespace tutti::tool
