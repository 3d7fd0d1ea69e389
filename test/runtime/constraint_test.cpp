// Constraints, the platform that they ask about, variants of tunables, and returned values.
#include <unistd.h>

#include <array>

#include "kit.hpp"

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

using Constraint = HostTest;
using Result = TargetTest;
ON_EVERY_TARGET(Result);

namespace {

void nothing(Arguments /*given*/) {}

}  // namespace

TEST_F(Constraint, RulesOutVariantsAndSaysWhich) {
    Kit& kit = Kit::make("picky", {})
                   .add("picky_big", TUTTI_CPU, nothing)
                   .constraints("n >= 64")
                   .add("picky_even", TUTTI_CPU, nothing)
                   .constraints("n % 2 == 0")
                   .add("picky_rare", TUTTI_CPU, nothing)
                   .constraints("platform.gpu.count > 99", [] { return 0; })
                   .done();
    EXPECT_THAT(tutti::variants("picky"), ElementsAre("picky_big", "picky_even"));
    for (int call = 0; call < 10; ++call) {
        kit.call({}, std::array<unsigned char, 3>{0, 1, 1}.data());
    }
    EXPECT_EQ(tutti::stats().calls, (Calls{{"picky_even", 10}}));
    EXPECT_THAT(
        error_from([&] { kit.call({}, std::array<unsigned char, 3>{0, 0, 1}.data()); }),
        AllOf(HasSubstr("picky_big: the arguments do not meet its constraints: n >= 64"),
              HasSubstr("picky_rare: this machine does not meet its constraints: platform.gpu.count > 99")));
}

TEST_F(Constraint, AFunctionsNameStandsForAllItsTunedVariants) {
    Kit& kit = Kit::make("blur", {})
                   .add("blur_tiled_more", TUTTI_CPU, nothing)
                   .add("blur_tiled:B=1", TUTTI_CPU, nothing)
                   .add("blur_tiled:B=16", TUTTI_CPU, nothing)
                   .done();
    set_variable("TUTTI_VARIANT", "blur_tiled");
    EXPECT_THAT(tutti::variants("blur"), ElementsAre("blur_tiled:B=1", "blur_tiled:B=16"));
    const tutti::OnlyVariant only("blur_tiled:B=1");
    for (int call = 0; call < 10; ++call) {
        kit.call({});
    }
    EXPECT_EQ(tutti::stats().calls, (Calls{{"blur_tiled:B=1", 10}}));
}

TEST_P(Result, MakesACallOnContainersBlock) {
    Kit& kit = Kit::make("size", {parameter("y", TUTTI_READ), parameter("result", TUTTI_RESULT)})
                   .add_native("size_one", target(),
                               [](Arguments given) { *elements<std::int64_t>(given[1]) = given[0].cols; })
                   .done();
    const tutti::Vector<int> y(7);
    std::int64_t result = 0;
    kit.call({tutti::Operand<const int>(y).vector(7), value(result)});
    EXPECT_EQ(result, 7);
}

TEST(Platform, AgreesWithTheSystem) {
    EXPECT_GE(tutti_platform("cpu.threads"), tutti_platform("cpu.cores"));
    EXPECT_LE(tutti_platform("cpu.threads"), static_cast<double>(sysconf(_SC_NPROCESSORS_ONLN)));
    EXPECT_GE(tutti_platform("cpu.cores"), tutti_platform("cpu.1.cores"));
    EXPECT_GE(tutti_platform("cpu.1.cores"), 1);
    EXPECT_GT(tutti_platform("memory.bytes"), 1e8);
    EXPECT_EQ(tutti_platform("gpu.99.cores"), 0);
#ifdef __x86_64__
    EXPECT_EQ(tutti_platform("cpu.has.avx2") != 0, __builtin_cpu_supports("avx2") != 0);
#endif
}

TEST(Platform, DescribesTheCudaDevice) {
    if (!has_gpu()) {
        GTEST_SKIP() << "no GPU";
    }
    EXPECT_GE(tutti_platform("gpu.count"), 1);
    EXPECT_GE(tutti_platform("gpu.1.compute_capability"), 5);
    EXPECT_EQ(tutti_platform("gpu.1.max_block_x"), 1024);
    EXPECT_GE(tutti_platform("gpu.1.cores"), 64 * tutti_platform("gpu.1.multiprocessors"));
    EXPECT_TRUE(tutti_has_library("cuda", "6.0"));
    EXPECT_TRUE(tutti_has_library("cublas", "5.0"));
}

TEST(Platform, FindsALibraryInThatVersionOrALaterOne) {
    EXPECT_TRUE(tutti_has_library("stdc++", ""));
    EXPECT_TRUE(tutti_has_library("stdc++", "6.0"));
    EXPECT_FALSE(tutti_has_library("stdc++", "6.1"));
    EXPECT_TRUE(tutti_has_library("StarPU", "1.2"));
    EXPECT_FALSE(tutti_has_library("starpu", "99"));
    EXPECT_FALSE(tutti_has_library("stdc", ""));
}
