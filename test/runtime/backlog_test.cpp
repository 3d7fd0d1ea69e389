// Calls that have returned to their caller before they could be placed.
#include <omp.h>

#include <atomic>
#include <cfenv>
#include <chrono>
#include <future>
#include <thread>

#include "kit.hpp"

using namespace std::chrono_literals;

namespace {

tutti_argument all_of(tutti::Operand<int> operand, std::int64_t count) {
    return operand.vector(count);
}

void spin(Arguments /*given*/) {
    for (const auto end = std::chrono::steady_clock::now() + 40us; std::chrono::steady_clock::now() < end;) {
    }
}

Kit& brief_stall() {
    return Kit::make("stall", {parameter("y", TUTTI_READWRITE)})
        .add("stall_cpu", TUTTI_CPU, [](Arguments) { std::this_thread::sleep_for(2ms); })
        .done();
}

}  // namespace

class Backlog : public HostTest {
protected:
    void SetUp() override {
        HostTest::SetUp();
        set_variable("STARPU_NCPU", "4");
    }
};

TEST_F(Backlog, AReaderWaitsOnlyForTheCallsThatItDependsOn) {
    std::promise<void> has_read;
    const std::shared_future<void> read = has_read.get_future();
    std::atomic<bool> waited_in_vain = false;
    Kit& stall = Kit::make("stall", {parameter("y", TUTTI_READWRITE)})
                     .add("stall_cpu", TUTTI_CPU,
                          [&](Arguments) {
                              waited_in_vain =
                                  waited_in_vain || read.wait_for(10s) != std::future_status::ready;
                          })
                     .done();
    Kit& slow = Kit::make("slow", {parameter("y", TUTTI_READWRITE)})
                    .add("slow_cpu", TUTTI_CPU,
                         [](Arguments given) {
                             std::this_thread::sleep_for(20ms);
                             ++*elements<int>(given[0]);
                         })
                    .done();
    tutti::Vector<int> stalled(100);
    tutti::Vector<int> wanted(100);
    // Each second call needs another cut than the first, which is still running.
    stall.call({all_of(stalled, 100)});
    stall.call({all_of(stalled, 50)});
    slow.call({all_of(wanted, 100)});
    slow.call({all_of(wanted, 50)});
    EXPECT_EQ(wanted.read()[0], 2);
    has_read.set_value();
    tutti::wait();
    EXPECT_FALSE(waited_in_vain);
}

TEST_F(Backlog, AHeldCallGetsItsWholeTeamThoughItsReaderIsInAParallelRegion) {
    // Only a run of calls would repay starting a team for this, so it is held.
    Kit& held = Kit::make("held", {parameter("y", TUTTI_READWRITE)})
                    .add("held_cpu", TUTTI_CPU, spin)
                    .add("held_openmp", TUTTI_OPENMP, [](Arguments) {})
                    .done();
    Kit& count = Kit::make("count", {parameter("y", TUTTI_READWRITE)})
                     .add("count_openmp", TUTTI_OPENMP,
                          [](Arguments given) {
                              std::atomic<int> absent = tutti::num_threads();
#pragma omp parallel
                              --absent;
                              *elements<int>(given[0]) += absent;
                          })
                     .done();
    tutti::Vector<int> absentees(1);
    for (const char* variant : {"held_cpu", "held_openmp", "count_openmp"}) {
        const tutti::OnlyVariant only(variant);
        for (int call = 0; call < 8; ++call) {
            (variant[0] == 'h' ? held : count).call({all_of(absentees, 1)});
            tutti::wait();
        }
    }
    set_variable("TUTTI_LEARN", "off");
    for (int round = 0; round < 5; ++round) {
        tutti::shutdown();
        tutti::start();
        std::this_thread::sleep_for(40ms);
        held.call({all_of(absentees, 1)});
        count.call({all_of(absentees, 1)});
        std::atomic<int> seen = -1;
#pragma omp parallel num_threads(2)
        if (omp_get_thread_num() == 0) {
            seen = absentees.read()[0];
        }
        EXPECT_EQ(seen, 0);
    }
}

TEST_F(Backlog, ACallKeepsTheModesInWhichItWasMade) {
    Kit& stall = brief_stall();
    Kit& ask = Kit::make("ask", {parameter("y", TUTTI_OVERWRITE)})
                   .add("ask_cpu", TUTTI_CPU,
                        [](Arguments given) {
                            omp_sched_t schedule{};
                            elements<int>(given[0])[0] = std::fegetround();
                            omp_get_schedule(&schedule, elements<int>(given[0]) + 1);
                        })
                   .done();
    const auto set_modes = [](int rounding, int chunk) {
        std::fesetround(rounding);
        omp_set_schedule(omp_sched_dynamic, chunk);
    };
    for (int round = 0; round < 40; ++round) {
        const int rounding = round % 2 == 0 ? FE_UPWARD : FE_TONEAREST;
        const int chunk = round % 2 == 0 ? 1 : 7;
        tutti::Vector<int> y(100);
        stall.call({all_of(y, 100)});
        // A slice needs another cut, for which the call waits until the reader below runs it.
        set_modes(rounding, chunk);
        ask.call({all_of(y.slice(0, 2), 2)});
        set_modes(FE_TONEAREST, 1);
        ASSERT_EQ(y[0], rounding);
        ASSERT_EQ(y[1], chunk);
    }
}

TEST_F(Backlog, AnOnlyVariantDoesNotReachBackIntoEarlierCalls) {
    const auto mark = [](int with) { return [with](Arguments given) { *elements<int>(given[0]) = with; }; };
    Kit& stall = brief_stall();
    Kit& inner = Kit::make("inner", {parameter("y", TUTTI_OVERWRITE)})
                     .add("inner_cpu", TUTTI_CPU, mark(1))
                     .add("inner_cuda", TUTTI_CUDA, mark(2))
                     .done();
    Kit& outer = Kit::make("outer", {parameter("y", TUTTI_OVERWRITE)})
                     .add("outer_cpu", TUTTI_CPU,
                          [&](Arguments given) { inner.call({all_of(elements<int>(given[0]), 1)}); })
                     .done();
    for (int round = 0; round < 20; ++round) {
        tutti::Vector<int> y(100);
        stall.call({all_of(y, 100)});
        outer.call({all_of(y.slice(0, 1), 1)});
        const tutti::OnlyVariant later("inner_cuda");
        ASSERT_EQ(y[0], 1);
    }
    int y = 0;
    const tutti::OnlyVariant earlier("inner_cuda");
    EXPECT_THAT(error_from([&] { outer.call({all_of(&y, 1)}); }), testing::HasSubstr("tutti::OnlyVariant"));
}
