#include "clang/value.hpp"

#include <map>
#include <utility>

namespace tutti::tool {
namespace {

using Kind = Value::Kind;

// Within this, neither our arithmetic nor the program's `int` can have overflowed on the way.
bool is_small(std::int64_t number) {
    return number > -INT32_MAX && number < INT32_MAX;
}

Value folded(std::string_view sign, std::int64_t a, std::int64_t b) {
    if (is_small(a) && is_small(b)) {
        std::map<std::string_view, std::int64_t> results = {
            {"+", a + b}, {"-", a - b},   {"*", a * b},   {"&", a & b},   {"|", a | b},  {"<", a < b},
            {">", a > b}, {"<=", a <= b}, {">=", a >= b}, {"==", a == b}, {"!=", a != b}};
        if (b != 0) {
            results.insert({{"/", a / b}, {"%", a % b}});
        }
        if (const auto result = results.find(sign); result != results.end()) {
            return Value::constant(result->second);
        }
    }
    return Value::of(Kind::fixed, 0);
}

Value moved(Value pointer, std::string_view sign, const Value& distance) {
    if (!pointer.is_within_element) {
        const std::optional<unsigned> operand = std::exchange(pointer.operand, std::nullopt);
        pointer = apply(sign, pointer, distance);
        pointer.operand = operand;
    }
    return pointer;
}

// Whether `kept` is still a size, or still varies, once `other` has been added, multiplied and so on.
bool survives(const Value& kept, std::string_view sign, const Value& other, bool is_left) {
    if (kept.kind < Kind::size || other.kind == Kind::unknown) {
        return false;
    }
    const bool is_positive = other.is(Kind::constant) && other.number > 0;
    if (sign == "+") {
        return kept.kind == Kind::varying || other.is(Kind::constant) || other.is(Kind::size);
    }
    if (sign == "-") {
        return kept.kind == Kind::varying ? other.is(Kind::constant) || other.is(Kind::size)
                                          : is_left && other.is(Kind::constant);
    }
    if (sign == "*") {
        return is_positive || (kept.is(Kind::size) && other.is(Kind::size));
    }
    return sign == "/" && is_left && kept.is(Kind::size) && is_positive;
}

}  // namespace

Value Value::blurred() const {
    Value result = *this;
    if (!is_within_element && kind != Kind::unknown) {
        result.kind = kind >= Kind::data ? Kind::data : Kind::fixed;
    }
    return result;
}

Value mixed(const Value& left, const Value& right) {
    if (left.is(Kind::unknown) || right.is(Kind::unknown) || (left.operand && right.operand)) {
        return {};
    }
    return Value::of(left.is_open() || right.is_open() ? Kind::data : Kind::fixed,
                     left.sources | right.sources);
}

Value apply(std::string_view sign, const Value& left, const Value& right) {
    if (left.operand || right.operand) {
        if (!right.operand && (sign == "+" || sign == "-")) {
            return moved(left, sign, right);
        }
        return !left.operand && sign == "+" ? moved(right, sign, left) : Value();
    }
    if (sign == "&&" || sign == "||") {
        const auto decides = [&](const Value& side) {
            return side.is(Kind::constant) && (side.number != 0) == (sign == "||");
        };
        if (decides(left) || decides(right)) {
            return Value::constant(sign == "||");
        }
        if (left.is(Kind::constant) && right.is(Kind::constant)) {
            return Value::constant(sign == "&&");
        }
        return left.is(Kind::fixed) || right.is(Kind::fixed) ? Value() : mixed(left, right);
    }
    if (left.is(Kind::constant) && right.is(Kind::constant)) {
        return folded(sign, left.number, right.number);
    }
    if ((sign == "*" || sign == "&") && (left.is_zero() || right.is_zero())) {
        return Value::constant(0);
    }
    Value result = mixed(left, right);
    if (survives(left, sign, right, true)) {
        result.kind = left.kind;
    } else if (survives(right, sign, left, false)) {
        result.kind = right.kind;
    }
    return result;
}

bool leaves_room(std::string_view sign, const Value& left, const Value& right) {
    const bool is_order = sign != "==" && sign != "!=";
    if (right.is(Kind::constant)) {
        const bool tests_sign = left.is(Kind::size) || sign == "<" || sign == ">=";
        // A size below any bound may be divided down to one, as a count of blocks is.
        const bool bounds_counter = left.is(Kind::varying) && is_order && right.number > 2;
        return right.number == 0 ? left.kind >= Kind::size && tests_sign : bounds_counter;
    }
    return is_order && ((left.is(Kind::varying) && right.is(Kind::size)) ||
                        (left.is(Kind::size) && right.is(Kind::varying)));
}

bool takes_several_steps(const Value& start, std::string_view sign, const Value& limit, const Value& step) {
    if (start.is(Kind::varying)) {
        return leaves_room(sign, start, limit);
    }
    if (!step.is(Kind::constant) || step.number == 0) {
        return false;
    }
    if (start.is(Kind::constant) && limit.is(Kind::constant)) {
        const Value holds_again = apply(sign, apply("+", start, step), limit);
        return holds_again.is(Kind::constant) && holds_again.number != 0;
    }
    return step.number > 0 ? start.is(Kind::constant) && limit.is(Kind::size)
                           : start.is(Kind::size) && limit.is(Kind::constant);
}

}  // namespace tutti::tool
