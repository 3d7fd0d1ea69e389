// The scraps of C in a descriptor, and the spelling of users' text in generated files.

#include "ir/syntax.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "compose/commands.hpp"
#include "emit/emit.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Types, LoseWhatDoesNotChangeASignature) {
    EXPECT_EQ(parse_type("float const * restrict const").spelling(), "const float*");
    EXPECT_EQ(parse_type("const  unsigned long").spelling(), "unsigned long");
    EXPECT_EQ(parse_type("const struct point &").spelling(), "struct point");
    EXPECT_EQ(parse_type("std :: pair<const int*, std::array<long, 2>> *").spelling(),
              "std::pair<const int*, std::array<long, 2>>*");
}

TEST(Types, HaveARowForEachPairOfBrackets) {
    EXPECT_EQ(parse_type("double (*)[N\n  + 2] [sizes[0]]").declaring("x"), "double (*x)[N + 2][sizes[0]]");
    for (const char* text : {"double (*)[3] x [4]", "double (*)[3]]", "double (*)[[3]", "double (*)[]"}) {
        EXPECT_THROW(parse_type(text), SyntaxError) << text;
    }
}

TEST(Types, KnowTheirKindAndWidth) {
    EXPECT_EQ(parse_type("std::uint8_t").kind, Type::Kind::integer);
    EXPECT_EQ(parse_type("long double").kind, Type::Kind::floating);
    EXPECT_EQ(parse_type("integer").kind, Type::Kind::users_own);
    EXPECT_TRUE(parse_type("int").can_hold(2147483647));
    EXPECT_FALSE(parse_type("int").can_hold(2147483648));
    EXPECT_FALSE(parse_type("size_t").can_hold(-1));
    EXPECT_FALSE(parse_type("short").can_hold(0.5));
}

TEST(Constants, FollowTheRulesOfC) {
    EXPECT_EQ(evaluate("1 << 26").value, 67108864);
    EXPECT_EQ(evaluate("1 << 2 + 1").value, 8);
    EXPECT_EQ(evaluate("10 - 3 - 2").value, 5);
    EXPECT_EQ(evaluate("-7 / 2").value, -3);
    EXPECT_EQ(evaluate("7 / 2.0").value, 3.5);
    EXPECT_EQ(evaluate("0x1e+1'000UL").value, 1030);
    EXPECT_EQ(evaluate("1e-3").value, 0.001);
    EXPECT_FALSE(evaluate("2.f").is_integer);
    for (const char* bad : {"", "1 +", "(1", "1 2", "1.5 % 2", "1 << -1", "12k", "1 < 2", "09"}) {
        EXPECT_THROW(evaluate(bad), SyntaxError) << bad;
    }
}

TEST(Constants, AreExactOrRefused) {
    EXPECT_EQ(evaluate("9007199254740991").value, 9007199254740991.0);
    for (const char* rounded : {"9007199254740993", "9007199254740991 + 2 - 2"}) {
        EXPECT_THAT([&] { evaluate(rounded); }, ThrowsMessage<SyntaxError>(HasSubstr("stay below 2^53")));
    }
}

TEST(Extents, SelectOnlyNamedMembers) {
    EXPECT_NO_THROW(check_expression("a->mesh . n * v.size()"));
    for (const char* bad : {"a->* n", "s.(n)", "(s.) + 1"}) {
        EXPECT_THAT([&] { check_expression(bad); },
                    ThrowsMessage<SyntaxError>(HasSubstr("is not an expression")));
    }
}

TEST(Extents, AreRefusedIfTheyNestTooDeeply) {
    const auto nested = [](std::size_t levels) {
        return std::string(levels, '(') + "n" + std::string(levels, ')');
    };
    EXPECT_NO_THROW(check_expression(nested(64)));
    EXPECT_THAT([&] { check_expression(nested(65)); },
                ThrowsMessage<SyntaxError>(HasSubstr("nest more than 64 deep")));
}

TEST(Constants, AgreeWithTheCompiler) {
    EXPECT_TRUE(rc::check([](std::int16_t a, std::int16_t b, std::int8_t c, std::uint8_t d) {
        const std::int64_t divisor = d + 1;
        const std::string text =
            fill("@a@ - @b@ * (@c@ + 1) / @d@ + @a@ % @d@ >> 2", {{"a", std::to_string(a)},
                                                                  {"b", std::to_string(b)},
                                                                  {"c", std::to_string(c)},
                                                                  {"d", std::to_string(divisor)}});
        const std::int64_t product = std::int64_t{b} * (c + 1);
        RC_ASSERT(evaluate(text).value == static_cast<double>((a - product / divisor + a % divisor) >> 2));
    }));
}

TEST(Tokens, SplitListsOutsideBrackets) {
    EXPECT_THAT(comma_separated(" MAX(a, b) ,x[1,2]"), ElementsAre("MAX(a, b)", "x[1,2]"));
}

TEST(Tokens, TellADefinitionFromAMention) {
    EXPECT_EQ(mention_of("f", "void f(int (*g)(int)) noexcept { }"), Mention::defined);
    EXPECT_EQ(mention_of("f", "void f(int); void g() { if (f(1)) {} }"), Mention::named);
    EXPECT_EQ(mention_of("f", "/* f() {} */ // f() {}\n char* s = \"\\\" f() {\"; void ff() {}"),
              Mention::none);
}

TEST(Commands, LanguageFollowsTheCompiler) {
    EXPECT_EQ(language_of("a.c", {"gcc"}, ""), Language::c);
    EXPECT_EQ(language_of("a.c", {"ccache", "/opt/bin/g++-13"}, ""), Language::cxx);
    EXPECT_EQ(language_of("a.c", {"gcc"}, "-x c++"), Language::cxx);
    EXPECT_EQ(language_of("a.cpp", {"nvcc"}, "-x cu"), Language::cuda);
    EXPECT_THAT(option_values("-I a -I'b c' -O2 -I\\\"d", "-I"), ElementsAre("a", "b c", "\"d"));
}

TEST(Spelling, KeepsTextAsText) {
    EXPECT_EQ(c_string("a\"\\?\?/\t1\xC2\xB5"), R"("a\"\\?\?/\0111\302\265")");
    EXPECT_EQ(make_word("-I/opt/a-1.2"), "-I/opt/a-1.2");
    EXPECT_EQ(make_word("it's $x #1"), R"('it'\''s $$x $(tutti_hash)1')");
    EXPECT_EQ(make_name("a b/$c#[1]"), R"(a\ b/$$c\#\[1])");
    EXPECT_EQ(fill("$@ @a@ @b@", {{"a", "@b@"}, {"b", "2"}}), "$@ @b@ 2");
}

TEST(Paths, AreRelativeWhereBothCanMoveTogether) {
    EXPECT_EQ(reached_from("/home/a/build", "/home/a/f.c"), "../f.c");
    EXPECT_EQ(reached_from("/home/a/build", "/opt/f.c"), "/opt/f.c");
}

}  // namespace
}  // namespace tutti::tool
