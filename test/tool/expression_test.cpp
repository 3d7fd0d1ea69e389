// Properties of the lexer, the evaluator and the rewriting of extents, over random expressions.

#include "ir/extent.hpp"
#include "ir/tokens.hpp"
#include "property.hpp"

namespace tutti::tool {
namespace {

// Built from the leaves up, with only the brackets that C's precedence needs.
struct Expression {
    Words tokens;
    std::int64_t value;
    int precedence;
};

constexpr int primary = 4;
constexpr std::int64_t value_of_n = 7;

Words bracketed(const Expression& operand, int least_precedence) {
    if (operand.precedence >= least_precedence) {
        return operand.tokens;
    }
    Words tokens = {"("};
    append(tokens, operand.tokens);
    tokens.emplace_back(")");
    return tokens;
}

Expression any_leaf(bool has_names) {
    if (has_names && any_number(0, 1) == 1) {
        return {{"n"}, value_of_n, primary};
    }
    const int number = any_number(0, 30);
    std::ostringstream text;
    text << std::showbase << std::vector{std::dec, std::oct, std::hex}[any_number(0, 2)] << number;
    return {{text.str() + any_of({"", "L", "ll"})}, number, primary};
}

// Three levels of numbers up to 30 stay far below 2^53.
Expression any_expression(int depth, bool has_names) {
    if (depth == 0 || any_number(0, 4) == 0) {
        return any_leaf(has_names);
    }
    const Expression left = any_expression(depth - 1, has_names);
    const Expression right = any_expression(depth - 1, has_names);
    const std::int64_t a = left.value;
    const std::int64_t b = right.value;
    std::vector<Expression> choices = {{{"+"}, a + b, 2}, {{"-"}, a - b, 2}, {{"*"}, a * b, 3}};
    if (b != 0) {
        choices.insert(choices.end(), {{{"/"}, a / b, 3}, {{"%"}, a % b, 3}});
    }
    if (a >= 0 && b >= 0 && b < 5) {
        choices.insert(choices.end(), {{{"<<"}, a << b, 1}, {{">>"}, a >> b, 1}});
    }
    const Expression& sign = choices[any_number(0, static_cast<int>(choices.size()) - 1)];
    Words tokens = bracketed(left, sign.precedence);
    append(tokens, sign.tokens);
    append(tokens, bracketed(right, sign.precedence + 1));
    return {tokens, sign.value, sign.precedence};
}

std::string laid_out(const Words& tokens, const Words& gaps) {
    std::string text;
    for (const std::string& token : tokens) {
        text += token + any_of(gaps);
    }
    return text;
}

Interface interface_with_n() {
    Interface interface;
    Parameter& n = interface.parameters.emplace_back();
    n.name.text = "n";
    n.type = parse_type("int");
    n.access = Access::value;
    return interface;
}

TEST(Expressions, EvaluateAsInC) {
    EXPECT_TRUE(holds(500, [] {
        const Expression expression = any_expression(3, false);
        const Constant constant = evaluate(laid_out(expression.tokens, {"", " ", "\t"}));
        RC_ASSERT(constant.is_integer);
        RC_ASSERT(constant.value == static_cast<double>(expression.value));
    }));
}

TEST(Expressions, HaveTheSameTokensInAnyLayout) {
    EXPECT_TRUE(holds(300, [] {
        const Expression expression = any_expression(3, true);
        const std::string text = laid_out(expression.tokens, {"", " ", "\r\n", " /* n, ) */", " // n\n"});
        Words found;
        for (const Token& token : tokens_of(text)) {
            found.emplace_back(token.text);
        }
        RC_ASSERT(found == expression.tokens);
    }));
}

TEST(Expressions, KeepTheirValueWhenEveryParameterIsWidened) {
    EXPECT_TRUE(holds(300, [] {
        const Expression expression = any_expression(3, true);
        const std::string text = trimmed(laid_out(expression.tokens, {"", " "}));
        check_expression(text);
        // A use that had not been widened would stay a name, which cannot be evaluated.
        const std::string wide =
            replaced(widened(interface_with_n(), text), "(int64_t)n", std::to_string(value_of_n));
        RC_ASSERT(evaluate(replaced(wide, "(int64_t)", "")).value == static_cast<double>(expression.value));
    }));
}

TEST(Expressions, AreRefusedWithABracketMissing) {
    EXPECT_TRUE(holds(200, [] {
        Words tokens = bracketed(any_expression(3, false), primary + 1);
        tokens.erase(std::find(tokens.begin(), tokens.end(), any_of({"(", ")"})));
        RC_ASSERT_THROWS_AS(evaluate(joined(tokens, " ")), SyntaxError);
        RC_ASSERT_THROWS_AS(check_expression(joined(tokens, " ")), SyntaxError);
    }));
}

TEST(Expressions, SurviveBeingListed) {
    EXPECT_TRUE(holds(200, [] {
        Words items(any_number(1, 3));
        for (std::string& item : items) {
            item = replaced(any_of({"@", "MAX(@, 1)", "x[@, 2]"}), "@",
                            joined(any_expression(2, true).tokens, " "));
        }
        RC_ASSERT(comma_separated(joined(items, any_of({",", " , "}))) == items);
    }));
}

TEST(Types, AreSpeltSoThatTheyParseToThemselves) {
    EXPECT_TRUE(holds(200, [] {
        const std::string base = any_of({"float", "unsigned long", "struct point", "std::pair<int, char*>"});
        const bool is_const = any_number(0, 1) == 1;
        const Words tokens = {is_const ? any_of({"const " + base, base + " const"}) : base, "*",
                              any_of({"", "const", "restrict", "__restrict__"})};
        const Type type = parse_type(laid_out(tokens, {"", " ", "  "}));
        RC_ASSERT(type.spelling() == (is_const ? "const " : "") + base + "*");
        RC_ASSERT(parse_type(type.spelling()).spelling() == type.spelling());
    }));
}

TEST(AnyText, IsAcceptedOrRefusedWithAMessage) {
    EXPECT_TRUE(holds(1000, [] {
        std::string text;
        for (int count = any_number(0, 12); count > 0; --count) {
            text += any_of({"n",     "1",
                            "0x",    "1e",
                            ".",     "'",
                            "\"",    "\\",
                            "(",     ")",
                            "[",     "]",
                            "<",     ">",
                            "->",    "::",
                            "*",     "/",
                            "%",     "-",
                            ",",     " ",
                            "const", "sizeof",
                            "\xFF",  "9007199254740993"});
        }
        const std::vector<std::function<void()>> parsers = {[&] { evaluate(text); },
                                                            [&] { parse_type(text); },
                                                            [&] {
                                                                check_expression(text);
                                                                widened(interface_with_n(), text);
                                                            }};
        for (const std::function<void()>& parser : parsers) {
            try {
                parser();
            } catch (const SyntaxError& error) {
                RC_ASSERT(!std::string(error.what()).empty());
            }
        }
    }));
}

}  // namespace
}  // namespace tutti::tool
