// Tiny calls skip the engine once their variant is known. Nothing that a program can see may change with
// that.
#include <atomic>
#include <thread>

#include "kit.hpp"

using testing::HasSubstr;

namespace {

constexpr int many_calls = 200;

/// Its variants put their number in y[0], and the first fails if y[1] is negative.
Kit& marking() {
    const auto mark = [](int number) {
        return [number](Arguments given) {
            if (number == 1 && elements<int>(given[0])[1] < 0) {
                tutti_fail("negative");
            }
            elements<int>(given[0])[0] = number * tutti::num_threads();
        };
    };
    return Kit::make("mark", {parameter("y", TUTTI_READWRITE)})
        .add("mark_one", TUTTI_CPU, mark(1))
        .add("mark_two", TUTTI_CPU, mark(2))
        .done();
}

int mark_of(Kit& kit, const unsigned char* allowed = nullptr, int second = 0) {
    std::array y = {0, second};
    kit.call({tutti::Operand<int>(y).vector(2)}, allowed);
    return y[0];
}

}  // namespace

using Shortcut = HostTest;
using DeviceShortcut = TargetTest;
ON_EVERY_DEVICE(DeviceShortcut);

TEST_F(Shortcut, KeepsToConstraintsAndToAForcedVariant) {
    Kit& kit = marking();
    for (int call = 0; call < many_calls; ++call) {
        mark_of(kit);
        ASSERT_EQ(mark_of(kit, std::array<unsigned char, 2>{1, 0}.data()), 1);
        ASSERT_EQ(mark_of(kit, std::array<unsigned char, 2>{0, 1}.data()), 2);
        for (const auto& [variant, number] : {std::pair("mark_one", 1), std::pair("mark_two", 2)}) {
            const tutti::OnlyVariant only(variant);
            ASSERT_EQ(mark_of(kit), number);
        }
    }
}

TEST_F(Shortcut, IsNotKeptForAnOnlyVariantThatEndedDuringTheCall) {
    Kit& kit = Kit::make("pace", {parameter("y", TUTTI_READWRITE)})
                   .add("pace_quick", TUTTI_CPU, [](Arguments given) { elements<int>(given[0])[0] = 1; })
                   .add("pace_slow", TUTTI_CPU,
                        [](Arguments given) {
                            std::this_thread::sleep_for(std::chrono::microseconds(300));
                            elements<int>(given[0])[0] = 2;
                        })
                   .done();
    for (int call = 0; call < many_calls; ++call) {
        mark_of(kit);
    }
    std::optional<tutti::OnlyVariant> only;
    std::atomic<bool> is_to_end = false;
    const std::jthread ender([&](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            if (is_to_end) {
                only.reset();
                is_to_end = false;
            }
            std::this_thread::yield();
        }
    });
    for (int round = 0; round < 500; ++round) {
        only.emplace("pace_slow");
        is_to_end = true;
        // Some of these delays let the object end just as the call begins.
        for (int delay = 0; delay < round && is_to_end; ++delay) {
        }
        mark_of(kit);
        while (is_to_end) {
            std::this_thread::yield();
        }
        const tutti::OnlyVariant again("pace_slow");
        ASSERT_EQ(mark_of(kit), 2) << "round " << round;
    }
}

TEST_F(Shortcut, IsForgottenWhenTheRuntimeStops) {
    Kit& kit = marking();
    for (const auto& [variant, number] : {std::pair("mark_one", 1), std::pair("mark_two", 2)}) {
        set_variable("TUTTI_VARIANT", variant);
        for (int call = 0; call < many_calls; ++call) {
            ASSERT_EQ(mark_of(kit), number);
        }
        tutti::shutdown();
    }
}

TEST_F(Shortcut, StillChecksArgumentsAndReportsFailures) {
    Kit& kit = marking();
    const tutti::OnlyVariant only("mark_one");
    for (int call = 0; call < many_calls; ++call) {
        mark_of(kit);
    }
    EXPECT_EQ(error_from([&] { mark_of(kit, nullptr, -1); }), "mark: variant 'mark_one' failed: negative");
    std::vector<int> one(1);
    EXPECT_THAT(error_from([&] { kit.call({tutti::Operand<int>(one).vector(2)}); }),
                HasSubstr("needs 2 elements"));
    EXPECT_THAT(error_from([&] { kit.call({tutti::Operand<int>(nullptr).vector(2)}); }),
                HasSubstr("null pointer"));
}

TEST_F(Shortcut, StillPacksRowsForAVariantThatIsToldNoStride) {
    std::vector<int> matrix(6);
    Kit& kit = Kit::make("first_four", {parameter("m", TUTTI_READWRITE)})
                   .add("first_four_cpu", TUTTI_CPU, [](Arguments given) { ++elements<int>(given[0])[2]; })
                   .done();
    std::vector<int> spaced(6);
    for (int call = 0; call < many_calls; ++call) {
        kit.call({tutti::Operand<int>(matrix).matrix(2, 2, 2)});
        kit.call({tutti::Operand<int>(spaced).matrix(2, 2, 3)});
    }
    EXPECT_EQ(spaced, (std::vector{0, 0, 0, many_calls, 0, 0}));
}

TEST_F(Shortcut, CountsEveryCallOfManyThreads) {
    Kit& kit = marking();
    const auto call_often = [&] {
        const tutti::OnlyVariant only("mark_two");
        for (int call = 0; call < many_calls; ++call) {
            mark_of(kit);
        }
    };
    call_often();
    tutti::reset_stats();
    // More than have counters of their own.
    constexpr int waves = 20;
    constexpr int threads = 8;
    for (int wave = 0; wave < waves; ++wave) {
        std::vector<std::jthread> all;
        all.reserve(threads);
        for (int thread = 0; thread < threads; ++thread) {
            all.emplace_back(call_often);
        }
    }
    EXPECT_EQ(tutti::stats().calls, (Calls{{"mark_two", waves * threads * many_calls}}));
    EXPECT_EQ(tutti::stats().inline_calls, waves * threads * many_calls);
}

TEST_F(Shortcut, IsLeftOnceItsVariantHasBecomeSlow) {
    std::atomic<bool> is_slow = false;
    const auto sleep = [](int microseconds) {
        std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    };
    Kit& kit = Kit::make("tiring", {parameter("y", TUTTI_READWRITE)})
                   .add("tiring_quick", TUTTI_CPU, [&](Arguments) { is_slow ? sleep(1000) : void(); })
                   .add("tiring_steady", TUTTI_CPU, [&](Arguments) { is_slow ? void() : sleep(30); })
                   .done();
    for (int call = 0; call < many_calls; ++call) {
        mark_of(kit);
    }
    is_slow = true;
    tutti::reset_stats();
    for (int call = 0; call < 10000; ++call) {
        mark_of(kit);
    }
    EXPECT_GT(tutti::stats().calls["tiring_steady"], 7000);
}

TEST_P(DeviceShortcut, IsNotTakenForMemoryThatARegionHasLeftOnADevice) {
    std::array y = {0, 0};
    for (int call = 0; call < many_calls; ++call) {
        const tutti::OnlyVariant only("bump_cpu");
        bump(1, 2, 0, 1, y.data());
    }
    {
        tutti::Region region;
        region.add(y.data(), y.size());
        for (const std::string& variant : {on_target("bump"), std::string("bump_cpu"), on_target("bump")}) {
            const tutti::OnlyVariant only(variant);
            bump(1, 2, 0, 1, y.data());
        }
    }
    EXPECT_EQ(y[1], many_calls + 3);
}
