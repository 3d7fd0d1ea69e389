// Crowds of calls under each strategy. Variants sleep, so that their times hold on a loaded machine.
#include <chrono>
#include <span>
#include <thread>

#include "../../runtime/support/strategy_names.hpp"
#include "kit.hpp"

using namespace std::chrono_literals;
using testing::HasSubstr;
using tutti::Vector;

namespace {

constexpr std::int64_t length = 64;

Body counting_after(std::chrono::microseconds time) {
    return [time](Arguments given) {
        std::this_thread::sleep_for(time);
        ++*elements<int>(given[0]);
    };
}

/// Adds one to its operand's first element.
Kit& step(const std::string& name, const std::map<tutti_target, std::chrono::microseconds>& times) {
    Kit& kit = Kit::make(name, {parameter("y", TUTTI_READWRITE)});
    for (const auto& [target, time] : times) {
        kit.add(name + suffix_of(target), target, counting_after(time));
    }
    return kit.done();
}

void call(Kit& kit, Vector<int>& y) {
    kit.call({tutti::Operand<int>(y).vector(length)});
}

void call_in_rounds(Kit& kit, std::vector<Vector<int>>& all, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        for (Vector<int>& tile : all) {
            call(kit, tile);
        }
    }
    tutti::wait();
}

void time_each_variant(Kit& kit) {
    // Not tutti::variants(): this test's twin for another device may have registered the same name.
    for (const tutti_variant& variant : std::span(kit.interface().variants, kit.interface().variant_count)) {
        const tutti::OnlyVariant only(variant.name);
        Vector<int> y(length);
        for (int round = 0; round < 6; ++round) {
            call(kit, y);
            tutti::wait();
        }
    }
    tutti::reset_stats();
}

std::vector<Vector<int>> tiles(std::size_t count) {
    return std::vector(count, Vector<int>(length));
}

class Scheduling : public TargetTest {
protected:
    void restart_under(std::string_view strategy) {
        tutti::shutdown();
        set_variable("TUTTI_SCHED", std::string(strategy).c_str());
        set_variable("STARPU_NCPU", "6");
        tutti::reset_stats();
    }
};

class SchedulingOnCores : public HostTest {
protected:
    void SetUp() override {
        HostTest::SetUp();
        set_variable("STARPU_NCPU", "8");
    }

    static Kit& with_a_wasteful_team() {
        Kit& kit = step("wasteful", {{TUTTI_CPU, 15ms}, {TUTTI_OPENMP, 5ms}});
        time_each_variant(kit);
        return kit;
    }
};

}  // namespace

ON_EVERY_DEVICE(Scheduling);

TEST_P(Scheduling, EachStrategyRunsAWindowOfTilesToTheRightResults) {
    constexpr std::size_t window = 24;
    constexpr std::size_t count = 96;
    Kit& slow = step("slow", {{TUTTI_CPU, 600us}, {TUTTI_OPENMP, 400us}, {target(), 100us}});
    Kit& on_cores = step("on_cores", {{TUTTI_CPU, 100us}});
    Kit& on_device = step("on_device", {{target(), 0us}});
    const Vector<int> shared(length, 1);
    for (const std::string_view strategy : tutti::runtime::strategy_names) {
        SCOPED_TRACE(strategy);
        restart_under(strategy);
        std::vector<Vector<int>> inputs = tiles(window);
        std::vector<Vector<int>> results = tiles(window);
        for (std::size_t tile = 0; tile < count + window; ++tile) {
            Vector<int>& input = inputs[tile % window];
            Vector<int>& result = results[tile % window];
            if (tile >= window) {
                ASSERT_EQ(result.read()[0], 3 * static_cast<int>(tile - window + 2) + 2 + 5);
                ASSERT_EQ(result.read()[1], 1 + 5);
            }
            if (tile < count) {
                input.write()[0] = static_cast<int>(tile);
                iota(length, 0, result);
                call(slow, input);
                call(slow, result);
                call(on_cores, input);
                axpy(length, 3, input, result);
                call(on_device, result);
                axpy(length, 5, shared, result);
            }
        }
        tutti::wait();
        Calls calls = tutti::stats().calls;
        EXPECT_EQ(calls["slow_cpu"] + calls["slow_openmp"] + calls[on_target("slow")], 2 * count);
    }
}

TEST_P(Scheduling, ByRelativeSpeedTheDeviceGetsWhatGainsMost) {
    Kit& much = step("much", {{TUTTI_CPU, 30ms}, {target(), 1ms}});
    Kit& little = step("little", {{TUTTI_CPU, 15ms}, {target(), 10ms}});
    restart_under("auto");
    time_each_variant(much);
    time_each_variant(little);
    set_variable("TUTTI_LEARN", "off");
    for (const char* strategy : {"auto", "pats", "padas", "pams"}) {
        SCOPED_TRACE(strategy);
        restart_under(strategy);
        // The device's first call is slow to start.
        time_each_variant(much);
        std::vector<Vector<int>> all = tiles(160);
        for (std::size_t index = 0; index < all.size(); ++index) {
            call(index % 5 == 0 ? much : little, all[index]);
        }
        tutti::wait();
        Calls calls = tutti::stats().calls;
        EXPECT_GE(calls[on_target("much")], 28);
        EXPECT_GE(calls["little_cpu"], 64);
    }
}

TEST_P(Scheduling, ACrowdTriesVariantsOfWhichNothingIsKnown) {
    Kit& kit = step("untried", {{TUTTI_CPU, 2ms}, {target(), 1ms}});
    restart_under("auto");
    std::vector<Vector<int>> all = tiles(40);
    call_in_rounds(kit, all, 5);
    EXPECT_GE(tutti::stats().calls["untried_cpu"], 3);
    EXPECT_GE(tutti::stats().calls[on_target("untried")], 3);
}

TEST_P(Scheduling, ACrowdNoticesAKernelThatHasSlowedDown) {
    static std::atomic<bool> is_slow;
    is_slow = false;
    const auto kernel = [](Arguments) { std::this_thread::sleep_for(is_slow ? 10ms : 0ms); };
    Kit& kit = Kit::make("tiring", {parameter("y", TUTTI_READWRITE)})
                   .add("tiring_cpu", TUTTI_CPU, counting_after(2ms))
                   .add_native(on_target("tiring"), target(), kernel)
                   .enqueues()
                   .done();
    restart_under("auto");
    time_each_variant(kit);
    std::vector<Vector<int>> all = tiles(64);
    call_in_rounds(kit, all, 10);
    is_slow = true;
    tutti::reset_stats();
    call_in_rounds(kit, all, 40);
    EXPECT_LE(tutti::stats().calls[on_target("tiring")], 300);
}

TEST_P(Scheduling, AForcedVariantHoldsInACrowdAndAFailureSpoilsOnlyItsOwnTile) {
    Kit& kit = step("forced", {{TUTTI_CPU, 300us}, {target(), 0us}});
    Kit& other = step("free", {{TUTTI_CPU, 300us}, {target(), 300us}});
    const auto fail = [](Arguments) { throw std::runtime_error("torn tile"); };
    Kit& faulty = Kit::make("tear", {parameter("y", TUTTI_READWRITE)})
                      .add_native("tear_cpu", TUTTI_CPU, fail)
                      .add_native(on_target("tear"), target(), fail)
                      .done();
    for (const std::string_view strategy : tutti::runtime::strategy_names) {
        SCOPED_TRACE(strategy);
        restart_under(strategy);
        const tutti::OnlyVariant only("forced_cpu");
        std::vector<Vector<int>> all = tiles(40);
        for (std::size_t index = 0; index < all.size(); ++index) {
            call(index == 30 ? faulty : other, all[index]);
            call(kit, all[index]);
        }
        EXPECT_THAT(error_from(tutti::wait), HasSubstr("torn tile"));
        EXPECT_EQ(tutti::stats().calls["forced_cpu"], 39);
        EXPECT_EQ(all[29].read()[0], 2);
        EXPECT_EQ(all[31].read()[0], 2);
    }
}

TEST_F(SchedulingOnCores, IndependentChainsRunSideBySideRatherThanWithTeams) {
    Kit& kit = with_a_wasteful_team();
    std::vector<Vector<int>> all = tiles(64);
    for (Vector<int>& tile : all) {
        for (int link = 0; link < 3; ++link) {
            call(kit, tile);
        }
    }
    tutti::wait();
    EXPECT_GE(tutti::stats().calls["wasteful_cpu"], 160);
    EXPECT_LE(tutti::stats().inline_calls, 12);
}

TEST_F(SchedulingOnCores, ATeamOfAFarBetterAlgorithmIsKeptAmongOtherCalls) {
    Kit& naive = step("naive", {{TUTTI_CPU, 100ms}, {TUTTI_OPENMP, 500us}});
    time_each_variant(naive);
    Kit& other = with_a_wasteful_team();
    std::vector<Vector<int>> all = tiles(96);
    for (std::size_t index = 0; index < all.size(); ++index) {
        call(index % 3 == 2 ? naive : other, all[index]);
    }
    tutti::wait();
    EXPECT_GE(tutti::stats().calls["naive_openmp"], 24);
}

TEST_F(SchedulingOnCores, ATeamThatOnlySeemsALittleThriftierIsNotUsedWhileEveryCoreHasWork) {
    Kit& kit = step("close", {{TUTTI_CPU, 10ms}, {TUTTI_OPENMP, 900us}});
    time_each_variant(kit);
    std::vector<Vector<int>> all = tiles(160);
    call_in_rounds(kit, all, 2);
    EXPECT_GE(tutti::stats().calls["close_cpu"], 240);
}

TEST_F(SchedulingOnCores, CallsWhoseResultsAreReadOneByOneAreNoCrowd) {
    Kit& kit = step("brisk", {{TUTTI_CPU, 100ms}, {TUTTI_OPENMP, 100us}});
    time_each_variant(kit);
    for (Vector<int>& tile : tiles(30)) {
        call(kit, tile);
        EXPECT_EQ(tile.read()[0], 1);
    }
    EXPECT_GE(tutti::stats().inline_calls, 24);
}

TEST_F(SchedulingOnCores, UnderANamedStrategyALoneChainHasATeamToo) {
    set_variable("TUTTI_SCHED", "pats");
    Kit& kit = with_a_wasteful_team();
    Vector<int> y(length);
    for (int link = 0; link < 60; ++link) {
        call(kit, y);
    }
    EXPECT_EQ(y.read()[0], 60);
    EXPECT_GE(tutti::stats().calls["wasteful_openmp"], 40);
}

TEST_F(SchedulingOnCores, InAReproducibleRunACrowdChangesNoChoice) {
    Kit& kit = with_a_wasteful_team();
    tutti::shutdown();
    set_variable("TUTTI_REPRODUCIBLE", "1");
    set_variable("TUTTI_SCHED", "fcfs");
    std::vector<Vector<int>> all = tiles(30);
    for (Vector<int>& tile : all) {
        call(kit, tile);
    }
    tutti::wait();
    EXPECT_EQ(tutti::stats().calls, (Calls{{"wasteful_openmp", 30}}));
}
