// The environment variables, and surroundings in which StarPU alone would abort.
#include "kit.hpp"

using testing::ElementsAre;
using testing::HasSubstr;

using Settings = HostTest;
using DeviceSettings = TargetTest;
ON_EVERY_DEVICE(DeviceSettings);

namespace {

int first_of_iota() {
    int first = 0;
    iota(1, 5, &first);
    return first;
}

}  // namespace

TEST_F(Settings, VariantAppliesToTheInterfacesThatHaveIt) {
    set_variable("TUTTI_VARIANT", "iota_openmp, bump_cpu");
    EXPECT_THAT(tutti::variants("iota"), ElementsAre("iota_openmp"));
    EXPECT_THAT(tutti::variants("bump"), ElementsAre("bump_cpu"));
    EXPECT_THAT(tutti::variants("axpy"), ElementsAre("axpy_cpu", "axpy_openmp"));
    EXPECT_EQ(first_of_iota(), 5);
    EXPECT_EQ(tutti::stats().calls, (Calls{{"iota_openmp", 1}}));
}

TEST_F(Settings, VariantThatDoesNotExistOrCannotRunIsAnError) {
    set_variable("TUTTI_VARIANT", "iota_omp");
    EXPECT_THAT(error_from(first_of_iota),
                HasSubstr("TUTTI_VARIANT names 'iota_omp', but this program's variants are"));
    set_variable("TUTTI_VARIANT", "iota_opencl");
    EXPECT_THAT(error_from(first_of_iota), HasSubstr("iota_cpu: TUTTI_VARIANT rules it out"));
    EXPECT_THAT(error_from([] { const tutti::OnlyVariant only("nonesuch"); }), HasSubstr("'nonesuch'"));
}

TEST_F(Settings, OnlyVariantsEndInAnyOrderAndOnAnyThread) {
    const auto variants_used = [] {
        tutti::reset_stats();
        first_of_iota();
        return tutti::stats().calls;
    };
    auto only = std::make_unique<tutti::OnlyVariant>("iota_cpu");
    // This makes the new one first, and then ends the old.
    only = std::make_unique<tutti::OnlyVariant>("iota_openmp");
    EXPECT_EQ(variants_used(), (Calls{{"iota_openmp", 1}}));

    auto later = std::make_unique<tutti::OnlyVariant>("iota_cpu");
    for (int call = 0; call < 100; ++call) {
        ASSERT_EQ(variants_used(), (Calls{{"iota_cpu", 1}}));
    }
    std::thread([&] { later.reset(); }).join();
    EXPECT_EQ(variants_used(), (Calls{{"iota_openmp", 1}}));

    std::thread([&] { later = std::make_unique<tutti::OnlyVariant>("iota_cpu"); }).join();
    EXPECT_EQ(variants_used(), (Calls{{"iota_openmp", 1}}));
    later.reset();
    EXPECT_EQ(variants_used(), (Calls{{"iota_openmp", 1}}));
}

TEST_F(Settings, NonsenseIsRefusedByName) {
    set_variable("TUTTI_LEARN", "perhaps");
    EXPECT_EQ(error_from(tutti::start), "TUTTI_LEARN is 'perhaps'; set it to 'on' or 'off'");
    set_variable("TUTTI_LEARN", "OFF");
    set_variable("STARPU_NCPU", "two");
    EXPECT_THAT(error_from(tutti::start), HasSubstr("STARPU_NCPU is 'two'"));
}

TEST_F(Settings, AnUnknownStrategyIsRefusedAndTheKnownOnesListed) {
    set_variable("TUTTI_SCHED", "dmda");
    EXPECT_EQ(error_from(tutti::start),
              "TUTTI_SCHED is 'dmda'; set it to one of auto, fcfs, heft, pats, padas, pams");
    set_variable("TUTTI_SCHED", "PATS");
    EXPECT_EQ(first_of_iota(), 5);
}

TEST_F(Settings, AnotherStarPUPolicyIsIgnoredAndTheEnvironmentLeftAsItWas) {
    set_variable("STARPU_SCHED", "dmda");
    tutti::Vector<int> y(2);
    iota(2, 3, y);
    EXPECT_THAT(values_of(y), ElementsAre(3, 4));
    EXPECT_STREQ(std::getenv("STARPU_SCHED"), "dmda");
    EXPECT_EQ(std::getenv("STARPU_WORKERS_NOBIND"), nullptr);
}

TEST_F(Settings, AnUnwritableHomeCostsOneNote) {
    std::ofstream(home.path / "file") << "in the way";
    set_variable("TUTTI_HOME", (home.path / "file").c_str());
    set_variable("HOME", (home.path / "file").c_str());
    testing::internal::CaptureStderr();
    EXPECT_EQ(first_of_iota(), 5);
    tutti::shutdown();
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                testing::MatchesRegex("tutti: note: what this run learnt is not kept[^\n]*\n"));
}

TEST_F(Settings, ADamagedBusMeasurementIsTakenAgain) {
    set_variable("TUTTI_HOME", (home.path / "own").c_str());
    tutti::start();
    tutti::shutdown();
    std::filesystem::path cached;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home.path / "own/cache")) {
        cached = entry.path().extension() == ".json" ? entry.path() : cached;
    }
    const std::string whole = content_of(cached);
    ASSERT_THAT(whole, HasSubstr("node.bandwidth"));
    std::ofstream(cached) << R"({"files":{"node.config":"","node.bandwidth":""},"hash":1})";
    EXPECT_EQ(first_of_iota(), 5);
    EXPECT_THAT(content_of(cached), HasSubstr("node.latency"));
}

TEST_P(DeviceSettings, NoCoresMeansNoHostVariantEvenInline) {
    set_variable("STARPU_NCPU", "0");
    EXPECT_EQ(first_of_iota(), 5);
    EXPECT_EQ(tutti::stats().calls, (Calls{{on_target("iota"), 1}}));
}
