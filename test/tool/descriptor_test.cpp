// From the text of a descriptor to what the glue is made of.

#include <gmock/gmock.h>

#include "compose/plan.hpp"
#include "ir/extent.hpp"
#include "ir/platform.hpp"
#include "xml/reader.hpp"

namespace tutti::tool {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

Interface interface_with(const std::string& parameters) {
    Diagnostics diagnostics;
    const std::string text = "<interface name='f'><parameters>" + parameters + "</parameters></interface>";
    Application application;
    application.interfaces = {
        read_interface(parse_xml("f.xml", text, diagnostics).value_or(Element()), diagnostics)};
    validate(application, {}, diagnostics);
    EXPECT_EQ(diagnostics.take(), "");
    return application.interfaces[0];
}

std::string complaint_about(const std::string& bytes) {
    Diagnostics diagnostics;
    if (const auto root = parse_xml("f.xml", bytes, diagnostics)) {
        read_interface(root->child("interface"), diagnostics);
    }
    return diagnostics.take();
}

std::string utf16(std::string_view latin1, bool is_big_endian) {
    std::string bytes = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : latin1) {
        bytes += is_big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return bytes;
}

TEST(Descriptors, GiveTheSameMessageHoweverTheyWereSaved) {
    const std::string latin1 =
        "<p:component xmlns:p='x'><p:interface>\n<p:parameters>\n"
        "<!-- \xB5 --><p:parameter name='x' type='a*b'/></p:parameters></p:interface></p:component>";
    const std::string utf8 = replaced(latin1, "\xB5", "\xC2\xB5");
    const std::string expected = complaint_about(utf8);
    EXPECT_THAT(expected, StartsWith("f.xml:3:33: error: 'b' follows the end of the type"));

    EXPECT_EQ(complaint_about("\xEF\xBB\xBF" + utf8), expected);
    EXPECT_EQ(complaint_about(replaced(utf8, "\n", "\r\n")), expected);
    EXPECT_EQ(complaint_about(replaced(utf8, "\n", "\r")), expected);
    EXPECT_EQ(complaint_about("<?xml version='1.0' encoding='ISO-8859-1'?>" + latin1), expected);
    EXPECT_EQ(complaint_about(utf16(latin1, false)), expected);
    EXPECT_EQ(complaint_about(utf16(latin1, true)), expected);
}

TEST(Descriptors, AreRefusedBeyondTheirLimits) {
    EXPECT_THAT(complaint_about(std::string((16 << 20) + 1, ' ')), HasSubstr("16 MiB at most"));
    const std::string levels(100000, 'a');
    EXPECT_THAT(complaint_about(replaced(levels, "a", "<a>") + replaced(levels, "a", "</a>")),
                HasSubstr("more than 64 deep"));
}

TEST(Descriptors, JoinTextAroundCommentsAndLineBreaks) {
    Diagnostics diagnostics;
    const auto flags = parse_xml(
        "f.xml", "<flags>\n -O2 <!-- why -->\n  <![CDATA[-DA=1<2]]>\n -g<!-- a --> <!-- b -->-w</flags>",
        diagnostics);
    EXPECT_EQ(flags.value_or(Element()).text, "-O2 -DA=1<2 -g -w");
}

TEST(Parameters, AreSortedIntoValuesAndOperands) {
    const Interface f = interface_with(
        "<p name='n' type='int' accessMode='read'/><p name='a' type='const float*'/>"
        "<p name='b' type='float*' accessMode='WRITE'/><p name='c' type='handle' accessMode='overwrite' "
        "numElements='n'/>");
    std::vector<Access> access;
    access.reserve(f.parameters.size());
    for (const Parameter& parameter : f.parameters) {
        access.push_back(parameter.access);
    }
    EXPECT_THAT(access, ElementsAre(Access::value, Access::read, Access::readwrite, Access::overwrite));
}

TEST(Parameters, OfACsrMatrixGetTheirExtents) {
    const Interface f = interface_with(
        "<p name='offsets' type='int*'/><p name='columns' type='int*'/><p name='n' type='int'/>"
        "<p name='values' type='const float*' numElements='3 * n' csr_nrows='n >> 1' csr_first='1'"
        " csr_row_offsets='offsets' csr_col_indices='columns'/>");
    EXPECT_EQ(f.parameters[0].extents.at(0).text, "(n >> 1) + 1");
    EXPECT_EQ(f.parameters[1].extents.at(0).text, "3 * n");
    EXPECT_EQ(f.parameters[1].csr_first, 1);
}

TEST(Ranges, StepByOneOnlyForIntegers) {
    const Interface f = interface_with(
        "<p name='a' type='int' range='1, 1e3'/><p name='b' type='float' range='0,1'/>"
        "<p name='c' type='index' range='1,9'/><p name='d' type='long' range='8,64,8'/>");
    std::vector<double> steps;
    steps.reserve(f.parameters.size());
    for (const Parameter& parameter : f.parameters) {
        steps.push_back(parameter.range.value_or(Range{-1, -1, -1, {}}).step);
    }
    EXPECT_THAT(steps, ElementsAre(1, 0, 1, 8));
}

TEST(Extents, WidenEachParameterButNothingElse) {
    const Interface f = interface_with(
        "<p name='n' type='int'/><p name='m' type='index'/><p name='share' type='double'/><p name='x' "
        "type='const shape*'/>");
    EXPECT_EQ(widened(f, "n*m"), "(int64_t)((int64_t)n*tutti_wide(m))");
    EXPECT_EQ(widened(f, "share * m.n"), "(int64_t)(share * tutti_wide(m.n))");
    EXPECT_EQ(widened(f, "x->n / sizeof(n) + nn"), "(int64_t)((*x).n / sizeof(n) + nn)");
}

TEST(Context, IsTheParametersThenTheExtentsThatTheyDoNotExplain) {
    const Interface f = interface_with(
        "<p name='a' type='const int*' numElements='WIDTH, 3'/><p name='unused' type='int'/>"
        "<p name='m' type='int'/><p name='rounds' type='int' range='1,5'/><p name='n' type='int'/>"
        "<p name='b' type='const int*' numElements='n * WIDTH, a[m]'/><p name='c' type='const int*' "
        "numElements='WIDTH'/>");
    Words sizes;
    for (const ContextItem& item : context_of(f)) {
        sizes.insert(sizes.end(), item.meaning == Meaning::size ? 1 : 0, item.name);
    }
    EXPECT_THAT(sizes, ElementsAre("m", "rounds", "n", "WIDTH", "a[m]"));
    EXPECT_THAT(training_obstacle(f), StartsWith("the extent 'a[m]' reads 'a'"));
}

TEST(Training, NeedsARangeForEachParameterInAnExtent) {
    const std::string operand =
        "<p name='x' type='const int*' numElements='n, m * WIDTH'/><p name='n' type='int' range='1,2'/>";
    EXPECT_THAT(training_obstacle(interface_with(operand + "<p name='m' type='int'/>")),
                StartsWith("extents depend on 'm',"));
    EXPECT_EQ(training_obstacle(interface_with(operand + "<p name='m' type='int' range='1,2'/>")), "");
}

Plan plan_of(const std::string& interface, const std::string& variant = "") {
    Diagnostics diagnostics;
    const auto element = [&](const std::string& text) {
        return in_long_form(parse_xml("f.xml", text, diagnostics).value_or(Element()));
    };
    Plan plan;
    Interface& f = plan.application.interfaces.emplace_back(
        read_interface(element("<interface name='f'>" + interface + "</interface>"), diagnostics));
    f.variants = {read_variant(
        element("<implementation name='v' target='cpu'>" + variant + "</implementation>"), {}, diagnostics)};
    f.variants[0].is_defined_elsewhere = true;
    validate(plan.application, {}, diagnostics);
    cut_into_blocks(plan, diagnostics);
    EXPECT_EQ(diagnostics.take(), "");
    return plan;
}

std::string matrix(const std::string& name, const std::string& access, const std::string& extents,
                   const std::string& sizes) {
    return "<parameter name='" + name + "' type='float*' accessMode='" + access + "' numElements='" +
           extents + "' partition='" + sizes + "'/>";
}

std::vector<int> loops_of(const std::string& operands) {
    const Plan plan = plan_of("<parameter name='m' type='int'/><parameter name='n' type='int'/>" + operands);
    std::vector<int> loops;
    for (const Cut& cut : plan.blocks.at("f").cuts) {
        loops.push_back(cut.loop);
    }
    return loops;
}

TEST(Blocks, FollowTheWrittenOperand) {
    EXPECT_THAT(loops_of(matrix("b", "read", "8,n", "*,n/3") + matrix("a", "read", "m,8", "m/2,") +
                         matrix("c", "write", "m,n", "m/2,n/3")),
                ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(loops_of(matrix("a", "read", "8,8", "4,*") + matrix("b", "read", "8,8", "*,4") +
                         matrix("c", "write", "8,8", "4,4")),
                ElementsAre(0, 1, 0, 1));
    EXPECT_THAT(loops_of(matrix("a", "read", "m,n", "4,4") + matrix("b", "write", "n,m", "4,4")),
                ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(loops_of(matrix("a", "read", "m,n", "4,4") + matrix("b", "write", "m,n", "4,4")),
                ElementsAre(0, 1, 0, 1));
}

TEST(Blocks, TakeASharedSizeFromTheFirstNameThatIsCut) {
    const Plan plan = plan_of("<parameter name='n' type='int'/>" + matrix("z", "write", "n", "4") +
                              matrix("y", "read", "n", "4") + matrix("x", "read", "n", "*"));
    ASSERT_EQ(plan.blocks.at("f").shapes.size(), 1U);
    EXPECT_EQ(plan.blocks.at("f").shapes[0].operand, 2U);
}

TEST(Tunables, BecomeAVariantForEachCombination) {
    const Plan plan =
        plan_of("",
                "<tunable name='A' values='x,y'/><tunable name='B'><genericProperty><valueConstraint>"
                "<comparator mode='min'>2</comparator><comparator mode='lessThan' value='8'/>"
                "<steps><function>x*2</function></steps></valueConstraint></genericProperty></tunable>");
    Words labels;
    for (const Variant& variant : plan.application.interfaces[0].variants) {
        labels.push_back(variant.label());
    }
    EXPECT_THAT(labels, ElementsAre("v:A=x:B=2", "v:A=x:B=4", "v:A=y:B=2", "v:A=y:B=4"));
}

TEST(Constraints, AreSortedByWhatTheyName) {
    const Plan plan = plan_of(
        "<parameter name='n' type='int'/>",
        "<tunable name='B' values='8'/><constraint expr='n % B == 0 and true'/><constraint expr='B > LIMIT'/>"
        "<constraint expr='platform.cpu.has.avx2'/><parameterConstraint name='n' type='max' value='9'/>");
    const Variant& variant = plan.application.interfaces[0].variants.at(0);
    EXPECT_THAT(texts_of(variant.call_conditions), ElementsAre("n % 8 == 0 && 1", "8 > LIMIT", "n <= 9"));
    EXPECT_THAT(variant.platform_conditions, ElementsAre("(int64_t)tutti_platform(\"cpu.has.avx2\")"));
}

TEST(Constraints, AskThePlatformInEitherVocabulary) {
    for (const auto& [xpdl, ours] :
         {std::pair{"xpdl::system::num_of_gpus > 0", "platform.gpu.count > 0"},
          {"xpdl::gpu_2::max_dim_grid_size_y", "platform.gpu.2.max_grid_y"},
          {"xpdl::system::cpu_1::L2_cache_size", "platform.cpu.1.l2_bytes"},
          {"xpdl::get{xpdl::system::memories,0}::type::size", "platform.memory.1.bytes"},
          {"xpdl::is_installed{xpdl::system::libraries,xpdl_cublas_5_0}::value",
           "platform.has_library(cublas, 5.0)"}}) {
        EXPECT_EQ(with_platform_terms(xpdl, nullptr), with_platform_terms(ours, nullptr));
    }
    EXPECT_EQ(with_platform_terms("platform.has_library(stdc++) && platform.gpu.1.compute_capability >= 8.6",
                                  nullptr),
              R"(tutti_has_library("stdc++", "") && tutti_platform("gpu.1.compute_capability") >= 8.6)");
}

}  // namespace
}  // namespace tutti::tool
