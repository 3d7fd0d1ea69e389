// Pragmas and kernels that are very many, very long or never closed. Clang's part is written out here.

#include <gmock/gmock.h>

#include "ir/kernels.hpp"
#include "pragma/annotations.hpp"

namespace tutti::tool {
namespace {

using testing::HasSubstr;

std::string repeated(std::string_view text, std::size_t count) {
    return replaced(std::string(count, '@'), "@", text);
}

std::shared_ptr<const SourceText> source_of(const std::string& text) {
    return std::make_shared<const SourceText>("a.cpp", text);
}

/// Each "f(" in the text declares a function with that many integers.
Annotations annotations_in(const std::string& text, std::size_t parameters, Diagnostics& diagnostics) {
    Outline outline{source_of(text)};
    for (std::size_t at = text.find("f("); at != std::string::npos; at = text.find("f(", at + 1)) {
        DeclaredFunction& function = outline.functions.emplace_back();
        function.name = {"f" + std::to_string(outline.functions.size()), {outline.source, at}};
        function.returns = "void";
        function.parameters.resize(parameters, {{"n", function.name.where}, "int", "", "", {}});
    }
    const std::vector<Pragma> pragmas = pragmas_in(outline.source);
    for (const Pragma& pragma : pragmas) {
        outline.pragmas[pragma.where.offset] = {};
    }
    Annotations annotations;
    read_annotations("a.cpp", pragmas, {&outline, &outline}, annotations, diagnostics);
    return annotations;
}

std::string complaint_about(const std::string& text, std::size_t parameters = 0) {
    Diagnostics diagnostics;
    annotations_in(text, parameters, diagnostics);
    return diagnostics.take();
}

TEST(Pragmas, AreRefusedBeyondTheirLimits) {
    const std::string too_long = "error: a function's clauses may hold 16 KiB at most";
    EXPECT_THAT(complaint_about("#pragma tutti" + repeated(" interface", 2000) + "\nvoid f();"),
                HasSubstr(too_long));
    EXPECT_THAT(complaint_about(repeated("#pragma tutti variant(g) when(1)\n", 2000) + "void f();"),
                HasSubstr(too_long));
    EXPECT_EQ(complaint_about("#pragma tutti interface\nvoid f();", 256), "");
    EXPECT_THAT(complaint_about("#pragma tutti interface\nvoid f();", 257),
                HasSubstr("a.cpp:2:6: error: an interface may have 256 parameters at most"));
}

TEST(Pragmas, EachFindTheirOwnFunctionAmongMany) {
    Diagnostics diagnostics;
    const Annotations annotations = annotations_in(
        repeated("#pragma tutti interface\nvoid f();\nvoid f();\n#pragma tutti variant(g) link(\";\")\n"
                 "#pragma tutti variant(g)\nvoid f();\n",
                 5000),
        0, diagnostics);
    EXPECT_EQ(diagnostics.take(), "");
    ASSERT_EQ(annotations.interfaces.size(), 5000U);
    ASSERT_EQ(annotations.variants.size(), 5000U);
    EXPECT_EQ(annotations.interfaces.back().name.text, "f14998");
    EXPECT_EQ(annotations.variants.back().variant.name.text, "f15000");
    EXPECT_THAT(complaint_about("#pragma tutti interface\nint n;\nvoid f();"),
                HasSubstr("no function follows"));
}

TEST(Pragmas, OnOneLineAreOne) {
    const std::vector<Pragma> pragmas = pragmas_in(source_of(repeated("#pragma tutti interface ", 50'000)));
    ASSERT_EQ(pragmas.size(), 1U);
    EXPECT_THAT(pragmas[0].fault.text, HasSubstr("'#' begins no clause"));
}

TEST(Pragmas, EndWithTheirLineThoughAQuoteIsOpen) {
    for (const std::string line_end : {"\n", "\r\n"}) {
        const std::vector<Pragma> pragmas = pragmas_in(
            source_of("#pragma tutti variant(f) link(\"-lm)" + line_end + "#pragma tutti variant(g)"));
        ASSERT_EQ(pragmas.size(), 2U);
        EXPECT_THAT(pragmas[0].fault.text, HasSubstr("'link(' is never closed"));
        EXPECT_EQ(pragmas[1].clause("variant").text, "g");
    }
}

TEST(Pragmas, TakeANullByteForABlank) {
    const std::string text = replaced("#pragma tutti interface@flops(2@* n)", "@", std::string(1, '\0'));
    EXPECT_EQ(pragmas_in(source_of(text)).at(0).clause("flops").text, "2 * n");
}

TEST(Sources, AreReadOnPastBracketsThatNeverClose) {
    EXPECT_EQ(mention_of("g", repeated("f(", 20'000) + " void g() {}"), Mention::defined);
    const std::vector<Kernel> kernels =
        kernels_in(source_of(repeated("kernel void k() {", 2000) + "kernel void last(unsigned long n) {}"));
    ASSERT_EQ(kernels.size(), 2001U);
    EXPECT_EQ(kernels.back().parameters.at(0).type, "unsigned long");
}

}  // namespace
}  // namespace tutti::tool
