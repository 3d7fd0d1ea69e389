// Descriptors at and beyond their limits, and names that lead to what is no descriptor.

#include "xml/loader.hpp"

#include <gmock/gmock.h>

#include "../runtime/scratch_folder.hpp"

namespace tutti::tool {
namespace {

using testing::HasSubstr;

/// Each '@' becomes the copy's number.
std::string numbered(std::string_view text, int count) {
    std::string all;
    for (int number = 1; number <= count; ++number) {
        all += replaced(text, "@", std::to_string(number));
    }
    return all;
}

class Loading : public testing::Test {
protected:
    Application loaded(const std::string& content) {
        replace_file(scratch.path / "main.xml", "<component>" + content + "</component>");
        return load({scratch.path / "main.xml"}, false, diagnostics);
    }

    std::string complaint_about(const std::string& attributes, const std::string& children) {
        loaded("<interface name='f' " + attributes + "><implementation name='v' target='cpu'/>" + children +
               "</interface>");
        return diagnostics.take();
    }

    ScratchFolder scratch;
    Diagnostics diagnostics;
};

TEST_F(Loading, RefusesTooManyOfOneElement) {
    EXPECT_EQ(complaint_about("", numbered("<parameter name='p@' type='int'/>", 256)), "");
    EXPECT_THAT(complaint_about("", numbered("<parameter name='p@' type='int'/>", 257)),
                HasSubstr("error: <interface> may hold 256 <parameter> elements at most"));
    EXPECT_THAT(
        complaint_about("", "<parameters>" + numbered("<p@ name='p@' type='int'/>", 257) + "</parameters>"),
        HasSubstr("error: <parameters> may hold 256"));
}

TEST_F(Loading, RefusesALongValueUnlessItIsOnlyPassedOn) {
    const std::string sum = numbered("@+", 5000) + "1";
    EXPECT_THAT(complaint_about("flops='" + sum + "'", ""),
                HasSubstr("error: 'flops' may hold 16 KiB at most"));
    EXPECT_EQ(complaint_about("flags='" + sum + "'", "<description><p>" + sum + "</p></description>"), "");
}

TEST_F(Loading, GivesEachOfManyVariantsItsInterface) {
    const Application application = loaded(
        numbered("<implementation name='v@' target='cpu'><providedInterface name='f@'/></implementation>",
                 2000) +
        numbered("<interface name='f@'/>", 2000));
    EXPECT_EQ(diagnostics.take(), "");
    ASSERT_EQ(application.interfaces.size(), 2000U);
    EXPECT_EQ(application.interfaces.back().variants.at(0).name.text, "v2000");
}

TEST_F(Loading, GivesTheColumnOfEachOfManyFaultsOnOneLine) {
    std::string attributes;
    for (int count = 0; count < 50'000; ++count) {
        attributes += " a='é'";
    }
    loaded("\n<implementation" + attributes + "/>");
    const std::string messages = diagnostics.take();
    for (const char* place : {":2:23:", ":2:257:", ":2:300011:"}) {
        EXPECT_TRUE(messages.find(place + std::string(" error: attribute 'a' is given twice")) !=
                    std::string::npos)
            << place;
    }
}

TEST_F(Loading, RefusesWhatIsNoFileOrNeverEnds) {
    std::filesystem::create_directory(scratch.path / "f.xml");
    loaded("<implementation name='main' requires='f'/>");
    EXPECT_THAT(diagnostics.take(), HasSubstr("f.xml' is not a file; name the interface's descriptor"));
    std::filesystem::create_symlink("/dev/zero", scratch.path / "endless.xml");
    load({scratch.path / "endless.xml"}, false, diagnostics);
    EXPECT_THAT(diagnostics.take(), HasSubstr("16 MiB at most"));
}

}  // namespace
}  // namespace tutti::tool
