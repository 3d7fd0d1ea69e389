// Learning while a program runs, and between runs. Variants sleep for times so far apart that load on the
// machine cannot change the winner; finer matters of choice are tested on simulated times.
#include <thread>

#include "kit.hpp"

namespace {

using namespace std::chrono_literals;

Body sleeping(std::chrono::microseconds time) {
    return [time](Arguments) { std::this_thread::sleep_for(time); };
}

Kit& slow_and_quick(const char* quick_fingerprint = "0") {
    return Kit::make("race", {parameter("y", TUTTI_READWRITE)})
        .add("race_slow", TUTTI_CPU, sleeping(20ms))
        .add("race_quick", TUTTI_CPU, sleeping(0ms))
        .fingerprint(quick_fingerprint)
        .done();
}

Calls run(Kit& kit, int calls) {
    tutti::reset_stats();
    for (int y = 0; y < calls; ++y) {
        kit.call({tutti::Operand<int>(&y).vector(1)});
    }
    tutti::shutdown();
    return tutti::stats().calls;
}

std::map<std::filesystem::path, std::string> files_in(const std::filesystem::path& folder) {
    std::map<std::filesystem::path, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        files[entry.path()] = entry.is_regular_file() ? content_of(entry.path()) : "";
    }
    return files;
}

}  // namespace

using Learning = HostTest;
using DeviceLearning = TargetTest;
ON_EVERY_DEVICE(DeviceLearning);

TEST_F(Learning, FindsTheQuickVariantAndRemembersIt) {
    Kit& kit = slow_and_quick();
    Calls first = run(kit, 50);
    EXPECT_GE(first["race_quick"], 45);
    EXPECT_EQ(first["race_quick"] + first["race_slow"], 50);
    EXPECT_EQ(run(kit, 20), (Calls{{"race_quick", 20}}));
}

TEST_F(Learning, WorksForAProgramThatMakesOneCallARun) {
    Kit& kit = slow_and_quick();
    for (int start = 0; start < 8; ++start) {
        run(kit, 1);
    }
    EXPECT_EQ(run(kit, 1), (Calls{{"race_quick", 1}}));
}

TEST_F(Learning, WhenOffNeitherExploresNorWrites) {
    Kit& kit = slow_and_quick();
    set_variable("TUTTI_LEARN", "off");
    EXPECT_EQ(run(kit, 5), (Calls{{"race_slow", 5}}));
    EXPECT_FALSE(std::filesystem::exists(models()));

    set_variable("TUTTI_LEARN", "on");
    run(kit, 20);
    const auto before = files_in(models());
    set_variable("TUTTI_LEARN", "off");
    EXPECT_EQ(run(kit, 5), (Calls{{"race_quick", 5}}));
    EXPECT_EQ(files_in(models()), before);
}

TEST_F(Learning, ForgetsAVariantWhoseCodeHasChanged) {
    Kit& first = slow_and_quick("1");
    for (const char* variant : {"race_slow", "race_quick"}) {
        const tutti::OnlyVariant only(variant);
        run(first, 4);
    }
    set_variable("TUTTI_LEARN", "off");
    EXPECT_EQ(run(slow_and_quick("2"), 2), (Calls{{"race_slow", 2}}));
    EXPECT_EQ(run(slow_and_quick("1"), 2), (Calls{{"race_quick", 2}}));
}

TEST_F(Learning, StopsMakingTasksOfShortCalls) {
    tutti::Vector<int> y(4);
    const tutti::OnlyVariant only("bump_cpu");
    for (int call = 0; call < 20; ++call) {
        bump(1, 4, 0, 1, y);
        tutti::wait();
    }
    tutti::reset_stats();
    for (int call = 0; call < 100; ++call) {
        bump(1, 4, 0, 1, y);
    }
    EXPECT_EQ(y.read()[0], 120);
    EXPECT_EQ(tutti::stats().inline_calls, 100);
}

TEST_P(DeviceLearning, FindsTheDevice) {
    Kit& kit = Kit::make("heavy", {parameter("y", TUTTI_READWRITE)})
                   .add("heavy_cpu", TUTTI_CPU, sleeping(50ms))
                   .add_native("heavy_device", target(), sleeping(0ms))
                   .done();
    EXPECT_GE(run(kit, 30)["heavy_device"], 25);
}

TEST_P(DeviceLearning, SetsUpForARunOfCallsButNotForAFew) {
    Kit& kit = Kit::make("solve", {parameter("a", TUTTI_READWRITE), parameter("plan", TUTTI_READ)})
                   .add("solve_cpu", TUTTI_CPU, sleeping(20ms))
                   .add_native("solve_device", target(), sleeping(0ms))
                   .prepare(sleeping(400ms), {1})
                   .done();
    const auto solve = [&](int calls) {
        tutti::reset_stats();
        tutti::Vector<int> a(1);
        tutti::Vector<int> plan(100);
        for (int call = 0; call < calls; ++call) {
            kit.call({tutti::Operand<int>(a).vector(1), tutti::Operand<int>(plan).vector(100)});
        }
        tutti::wait();
        return tutti::stats().calls;
    };
    for (const char* variant : {"solve_cpu", "solve_device", "solve_device"}) {
        const tutti::OnlyVariant only(variant);
        solve(4);
    }
    EXPECT_EQ(solve(3), (Calls{{"solve_cpu", 3}}));
    // By regret alone, the first twenty would run on the host.
    EXPECT_GE(solve(100)["solve_device"], 95);
}

TEST_F(Learning, SpreadsPreparingOverTheCallsBetweenChanges) {
    Kit& kit = Kit::make("apply", {parameter("a", TUTTI_READ)})
                   .add("apply_plain", TUTTI_CPU, sleeping(10ms))
                   .add("apply_converted", TUTTI_CPU, sleeping(0ms))
                   .prepare(sleeping(60ms), {0})
                   .done();
    const auto apply = [&](int changes, int calls_between) {
        tutti::Vector<int> a(1);
        for (int change = 0; change <= changes; ++change) {
            if (change == 1) {
                tutti::reset_stats();
            }
            for (int call = 0; call < calls_between; ++call) {
                kit.call({tutti::Operand<int>(a).vector(1)});
                tutti::wait();
            }
            a[0] = change;
        }
        return tutti::stats().calls;
    };
    for (const char* variant : {"apply_plain", "apply_converted"}) {
        const tutti::OnlyVariant only(variant);
        apply(3, 2);
    }
    tutti::shutdown();
    set_variable("TUTTI_LEARN", "off");
    EXPECT_EQ(apply(8, 2), (Calls{{"apply_plain", 16}}));
    EXPECT_EQ(apply(2, 30), (Calls{{"apply_converted", 60}}));
}

TEST_P(DeviceLearning, ARegionGoesByWhatItDidInAnEarlierRun) {
    Kit& kit = Kit::make("iterate", {parameter("a", TUTTI_READ), parameter("norm", TUTTI_OVERWRITE)})
                   .add("iterate_cpu", TUTTI_CPU, sleeping(100ms))
                   .add_native("iterate_device", target(), sleeping(0ms))
                   .prepare(sleeping(600ms), {0})
                   .done();
    const auto run_program = [&](int calls) {
        tutti::reset_stats();
        std::vector<int> a(100);
        {
            const tutti::Region region(a);
            for (int call = 0, norm = 0; call < calls; ++call) {
                kit.call({tutti::Operand<int>(a).vector(100), tutti::Operand<int>(&norm).vector(1)});
            }
        }
        tutti::shutdown();
        return tutti::stats().calls;
    };
    for (const char* variant : {"iterate_cpu", "iterate_device"}) {
        const tutti::OnlyVariant only(variant);
        for (int repeat = 0; repeat < 3; ++repeat) {
            std::vector<int> plain(100);
            kit.call({tutti::Operand<int>(plain).vector(100), tutti::Operand<int>(nullptr).vector(0)});
        }
    }
    EXPECT_GE(run_program(40)["iterate_cpu"], 3);
    EXPECT_LE(run_program(40)["iterate_cpu"], 1);
    run_program(2);
    EXPECT_EQ(run_program(2)["iterate_cpu"], 2);

    std::ofstream(std::filesystem::directory_iterator(home.path / "regions")->path()) << R"([{"array": 3)";
    EXPECT_EQ(run_program(2)["iterate_cpu"], 2);
}

TEST_F(Learning, ALongRunSavesBeforeItEnds) {
    if (std::getenv("TUTTI_SLOW_TESTS") == nullptr) {
        GTEST_SKIP() << "it takes a minute; run scripts/test --slow";
    }
    Kit& kit = slow_and_quick();
    const tutti::OnlyVariant only("race_slow");
    const auto deadline = std::chrono::steady_clock::now() + 90s;
    int calls = 0;
    for (; !std::filesystem::exists(models()) && std::chrono::steady_clock::now() < deadline; ++calls) {
        kit.call({tutti::Operand<int>(&calls).vector(1)});
    }
    EXPECT_GT(calls, 100);
    ASSERT_TRUE(std::filesystem::exists(models()));
    EXPECT_THAT(files_in(models()),
                testing::Contains(testing::Pair(testing::_, testing::HasSubstr("race_slow"))));
}
