#include "ir/syntax.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <map>

#include "base/text.hpp"
#include "ir/limits.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {

IntegerWidth integer_width(const std::string& base) {
    static const std::map<std::string, IntegerWidth, std::less<>> named = {
        {"bool", {1, false}},     {"_Bool", {1, false}},     {"size_t", {64, false}},
        {"ssize_t", {64, true}},  {"ptrdiff_t", {64, true}}, {"int8_t", {8, true}},
        {"int16_t", {16, true}},  {"int32_t", {32, true}},   {"int64_t", {64, true}},
        {"uint8_t", {8, false}},  {"uint16_t", {16, false}}, {"uint32_t", {32, false}},
        {"uint64_t", {64, false}}};
    if (const auto found = named.find(replaced(base, "std::", "")); found != named.end()) {
        return found->second;
    }
    const Words words = shell_words(base);
    for (const std::string& word : words) {
        if (!contains({"signed", "unsigned", "char", "short", "int", "long"}, word)) {
            return {0, false};
        }
    }
    const int bits = contains(words, "char")    ? 8
                     : contains(words, "short") ? 16
                     : contains(words, "long")  ? 64
                                                : 32;
    return {bits, !contains(words, "unsigned")};
}

namespace {

Type::Kind kind_of(const std::string& base) {
    if (base == "void") {
        return Type::Kind::nothing;
    }
    if (base == "float" || base == "double" || base == "long double") {
        return Type::Kind::floating;
    }
    return integer_width(base).bits > 0 ? Type::Kind::integer : Type::Kind::users_own;
}

// `depth` counts open template brackets, within which anything goes.
void add_to_base(Type& type, const Token& token, int& depth) {
    if (token.text == "<") {
        ++depth;
    } else if (token.text == ">" || token.text == ">>") {
        depth -= static_cast<int>(token.text.size());
    } else if (token.kind == Token::Kind::quoted || contains({";", "{", "}", "#", "\\"}, token.text) ||
               (depth == 0 && token.kind != Token::Kind::name && token.text != "::")) {
        throw SyntaxError(fmt::format(
            "'{}' cannot stand in a parameter's type; write 'T' or 'T*', with a typedef for T if need be",
            token.text));
    }
    const bool follows_word = !type.base.empty() && !contains({":", "<"}, {&type.base.back(), 1});
    if (follows_word && token.kind != Token::Kind::sign) {
        type.base += ' ';
    }
    type.base += token.text;
}

class Evaluator {
public:
    Evaluator(std::string_view text, bool has_logic)
        : text_(text), tokens_(tokens_of(text)), has_logic_(has_logic) {}

    Constant whole() {
        if (tokens_.size() > most_tokens) {
            refuse("is too long; write its value");
        }
        const Constant result = binary(1);
        if (next_ != tokens_.size()) {
            refuse_syntax();
        }
        return result;
    }

private:
    static constexpr std::size_t most_tokens = 1000;
    static constexpr double first_inexact = 0x1p53;  // it is also what the next integer is rounded to

    static constexpr int highest_of_logic = 4;

    /// Zero for what is no operator here.
    int precedence(std::string_view sign) const {
        static const std::map<std::string_view, int> ranks = {
            {"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<", 4}, {"<=", 4}, {">", 4}, {">=", 4},
            {"<<", 5}, {">>", 5}, {"+", 6},  {"-", 6},  {"*", 7}, {"/", 7},  {"%", 7}};
        const auto found = ranks.find(sign);
        return found != ranks.end() && (has_logic_ || found->second > highest_of_logic) ? found->second : 0;
    }

    /// Signs such as <= are two tokens.
    std::string_view next_sign() const {
        const std::string_view first = text_at(tokens_, next_);
        const bool has_neighbour = first.size() == 1 && text_at(tokens_, next_ + 1).data() == first.end();
        const std::string_view both(first.begin(), first.end() + (has_neighbour ? 1 : 0));
        return precedence(both) > 0 ? both : first;
    }

    [[noreturn]] void refuse(std::string_view reason) const {
        throw SyntaxError(fmt::format("'{}' {}", text_, reason));
    }

    [[noreturn]] void refuse_syntax() const {
        refuse("is not a constant; use numbers, brackets and + - * / % << >>");
    }

    Constant checked(Constant result) const {
        if (!std::isfinite(result.value) || (result.is_integer && std::abs(result.value) >= first_inexact)) {
            refuse("is too large; stay below 2^53");
        }
        return result;
    }

    Constant binary(int least_precedence) {
        Constant left = operand();
        for (std::string_view sign; precedence(sign = next_sign()) >= least_precedence;) {
            next_ += sign == tokens_[next_].text ? 1 : 2;
            const Constant right = binary(precedence(sign) + 1);
            left = precedence(sign) > highest_of_logic
                       ? checked(apply(sign[0], left, right))
                       : Constant{holds(sign, left.value, right.value) ? 1.0 : 0.0};
        }
        return left;
    }

    static bool holds(std::string_view sign, double a, double b) {
        return sign == "||"   ? a != 0 || b != 0
               : sign == "&&" ? a != 0 && b != 0
               : sign == "!=" ? a != b
                              : (sign[0] == '<' && a < b) || (sign[0] == '>' && a > b) ||
                                    (sign.ends_with('=') && a == b);
    }

    Constant apply(char sign, Constant left, Constant right) const {
        const bool is_integer = left.is_integer && right.is_integer;
        const double a = left.value;
        const double b = right.value;
        if ((sign == '/' || sign == '%') && b == 0) {
            refuse("divides by zero; change the divisor");
        }
        if ((sign == '%' && !is_integer) || ((sign == '<' || sign == '>') && (!is_integer || b < 0))) {
            refuse("applies % or a shift to a fraction, or shifts by less than zero; use whole numbers");
        }
        switch (sign) {
            case '+':
                return {a + b, is_integer};
            case '-':
                return {a - b, is_integer};
            case '*':
                return {a * b, is_integer};
            case '/':
                return {is_integer ? (a - std::fmod(a, b)) / b : a / b, is_integer};
            case '%':
                return {std::fmod(a, b), true};
            default:
                return {std::floor(a * std::exp2(sign == '<' ? b : -b)), true};
        }
    }

    Constant operand() {
        const std::string_view token = text_at(tokens_, next_++);
        if (token == "-" || token == "+") {
            const Constant inner = operand();
            return {token == "-" ? 0 - inner.value : inner.value, inner.is_integer};
        }
        if (token == "!" && has_logic_) {
            return {operand().value == 0 ? 1.0 : 0.0};
        }
        if (token != "(") {
            return checked(number(token));
        }
        const Constant inner = binary(1);
        if (text_at(tokens_, next_++) != ")") {
            refuse_syntax();
        }
        return inner;
    }

    Constant number(std::string_view token) const {
        if (token.empty() || tokens_[next_ - 1].kind != Token::Kind::number) {
            refuse_syntax();
        }
        const std::string digits = lower_case(replaced(token, "'", ""));
        const bool is_integer = digits.starts_with("0x") || digits.find_first_of(".e") == std::string::npos;
        char* end = nullptr;
        const double value = is_integer ? static_cast<double>(std::strtoull(digits.c_str(), &end, 0))
                                        : std::strtod(digits.c_str(), &end);
        if (std::string_view(end).find_first_not_of(is_integer ? "ul" : "fl") != std::string_view::npos) {
            refuse_syntax();
        }
        return {value, is_integer};
    }

    std::string_view text_;
    std::vector<Token> tokens_;
    bool has_logic_;
    std::size_t next_ = 0;
};

/// Those of "[M] [N + 1]", each on one line.
Words bracketed_expressions(std::string_view text) {
    Words expressions;
    int depth = 0;
    const char* end_of_last = nullptr;
    for (const Token& token : tokens_of(text)) {
        depth -= token.text == "]" ? 1 : 0;
        if (depth > 0) {
            const bool is_apart = !expressions.back().empty() && token.text.data() != end_of_last;
            expressions.back().append(is_apart ? " " : "").append(token.text);
            end_of_last = token.text.data() + token.text.size();
        } else if (token.text == "[") {
            expressions.emplace_back();
        } else if (token.text != "]" || depth < 0) {
            throw SyntaxError(fmt::format("'{}' stands between the lengths of rows; remove it", token.text));
        }
        depth += token.text == "[" ? 1 : 0;
    }
    if (depth != 0) {
        throw SyntaxError("the length of a row lacks its ']'");
    }
    for (const std::string& expression : expressions) {
        check_expression(expression);
    }
    return expressions;
}

}  // namespace

std::string Type::spelling() const {
    return is_pointer ? (is_const ? "const " : "") + base + "*" : base;
}

std::string Type::declaring(const std::string& name) const {
    return row_extents.empty() ? joined({spelling(), name}, " ")
                               : fmt::format("{}{} (*{})[{}]", is_const ? "const " : "", base, name,
                                             joined(row_extents, "]["));
}

bool Type::can_hold(double value) const {
    if (kind != Kind::integer) {
        return true;
    }
    const IntegerWidth width = integer_width(base);
    const double limit = std::ldexp(1.0, width.is_signed ? width.bits - 1 : width.bits);
    return value == std::floor(value) && value < limit && value >= (width.is_signed ? -limit : 0);
}

Type parse_type(std::string_view text) {
    if (const std::size_t star = text.find("(*)"); star != std::string_view::npos) {
        const std::string rows = trimmed(text.substr(star + 3));
        if (rows.starts_with('[') && rows.ends_with(']')) {
            Type type = parse_type(std::string(text.substr(0, star)) + "*");
            type.row_extents = bracketed_expressions(rows);
            return type;
        }
    }
    Type type;
    bool& is_reference = type.is_reference;
    int depth = 0;
    for (const Token& token : tokens_of(text)) {
        if (depth == 0 && token.text == "const") {
            type.is_const = type.is_const || !type.is_pointer;
        } else if (depth == 0 && token.text == "*") {
            if (type.is_pointer) {
                throw SyntaxError("a pointer to pointers cannot be copied to a device; pass one flat array");
            }
            type.is_pointer = true;
        } else if (depth == 0 && token.text == "&") {
            is_reference = true;
        } else if (!type.is_pointer && !is_reference) {
            add_to_base(type, token, depth);
        } else if (!contains({"restrict", "__restrict", "__restrict__"}, token.text)) {
            throw SyntaxError(fmt::format("'{}' follows the end of the type; remove it", token.text));
        }
    }
    if (type.base.empty() || depth != 0) {
        throw SyntaxError(fmt::format("'{}' is not a whole type; write one such as 'const float*'", text));
    }
    if (is_reference && (type.is_pointer || !type.is_const)) {
        throw SyntaxError("a reference can only be a constant value; write 'const T&', or 'T*' for a result");
    }
    type.kind = kind_of(type.base);
    if (type.kind == Type::Kind::nothing && !type.is_pointer) {
        throw SyntaxError("no value has the type 'void'; remove the parameter, or write 'void*'");
    }
    return type;
}

Constant evaluate(std::string_view text) {
    return Evaluator(text, false).whole();
}

Constant evaluate_condition(std::string_view text) {
    return Evaluator(text, true).whole();
}

void check_expression(std::string_view text) {
    const std::vector<Token> tokens = tokens_of(text);
    std::string open;
    bool is_sound = !tokens.empty() && text.find("//") == std::string_view::npos &&
                    text.find("/*") == std::string_view::npos;
    for (std::size_t i = 0; is_sound && i < tokens.size(); ++i) {
        const char first = tokens[i].text[0];
        if (first == '(' || first == '[') {
            open += first == '(' ? ')' : ']';
            if (std::ssize(open) > most_open_brackets) {
                throw SyntaxError(
                    fmt::format("brackets nest more than {} deep; remove some", most_open_brackets));
            }
        } else if (first == ')' || first == ']') {
            is_sound = open.ends_with(first);
            open.resize(open.size() - (is_sound ? 1 : 0));
        } else if (tokens[i].text == "." || tokens[i].text == "->") {
            is_sound = is_identifier(text_at(tokens, i + 1));
        } else if (tokens[i].kind == Token::Kind::sign) {
            is_sound = i + 1 < tokens.size() &&
                       std::string_view("+-*/%<>=!&|^~?:.,").find(first) != std::string_view::npos;
        } else {
            is_sound = tokens[i].kind != Token::Kind::quoted;
        }
    }
    if (!is_sound || !open.empty()) {
        throw SyntaxError(
            fmt::format("'{}' is not an expression; write one such as 'n' or 'n * m + 1'", text));
    }
}

}  // namespace tutti::tool
