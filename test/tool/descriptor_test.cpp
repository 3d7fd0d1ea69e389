// From the text of a descriptor to what the glue is made of.

#include <gmock/gmock.h>

#include "compose/plan.hpp"
#include "ir/extent.hpp"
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
    validate(application, diagnostics);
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
    EXPECT_EQ(widened(f, "n*m"), "(int64_t)((int64_t)n*(m + INT64_C(0)))");
    EXPECT_EQ(widened(f, "share * m.n"), "(int64_t)(share * (m.n + INT64_C(0)))");
    EXPECT_EQ(widened(f, "x->n / sizeof(n) + nn"), "(int64_t)((*x).n / sizeof(n) + nn)");
}

TEST(Context, IsTheParametersThenTheExtentsThatTheyDoNotExplain) {
    const Interface f = interface_with(
        "<p name='a' type='const int*' numElements='WIDTH, 3'/><p name='unused' type='int'/>"
        "<p name='m' type='int'/><p name='rounds' type='int' range='1,5'/><p name='n' type='int'/>"
        "<p name='b' type='const int*' numElements='n * WIDTH, a[m]'/><p name='c' type='const int*' "
        "numElements='WIDTH'/>");
    EXPECT_THAT(context_of(f), ElementsAre("m", "rounds", "n", "WIDTH", "a[m]"));
    EXPECT_THAT(training_obstacle(f), StartsWith("the extent 'a[m]' reads 'a'"));
}

TEST(Training, NeedsARangeForEachParameterInAnExtent) {
    const std::string operand =
        "<p name='x' type='const int*' numElements='n, m * WIDTH'/><p name='n' type='int' range='1,2'/>";
    EXPECT_THAT(training_obstacle(interface_with(operand + "<p name='m' type='int'/>")),
                StartsWith("extents depend on 'm',"));
    EXPECT_EQ(training_obstacle(interface_with(operand + "<p name='m' type='int' range='1,2'/>")), "");
}

}  // namespace
}  // namespace tutti::tool
