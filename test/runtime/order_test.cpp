// What waits for what, and who holds which core.
#include <omp.h>

#include <array>
#include <atomic>
#include <ctime>
#include <thread>

#include "gate.hpp"

using testing::ElementsAre;
using testing::HasSubstr;
using tutti::Vector;

using Order = TargetTest;
using DeviceOrder = TargetTest;
using Cores = HostTest;
using Nesting = TargetTest;
ON_EVERY_TARGET(Order);
ON_EVERY_TARGET(Nesting);
ON_EVERY_DEVICE(DeviceOrder);

TEST_P(Order, CallsReturnBeforeTheyRunHoweverTheirOperandsAreCut) {
    Gate gate;
    const Gated gated(target(), gate);
    Vector<int> v(4);
    gated(2, v.slice(0, 2));
    bump(1, 4, 0, 10, v);
    bump(1, 3, 0, 100, v.slice(1, 3));
    EXPECT_EQ(gate.passed(), 0);
    gate.open();
    EXPECT_THAT(v, ElementsAre(11, 110, 110, 110));
}

TEST_P(Order, HostAccessWaitsOnlyForWhatItNeeds) {
    Gate gate;
    const Gated writer(target(), gate);
    const Gated reader(target(), gate, TUTTI_READ);
    Vector<int> v = {1, 2};
    Vector<int> only_read = {3};
    Vector<int> other = {4};
    writer(1, v.slice(0, 1));
    reader(1, only_read);
    v[1] += only_read[0] + other.write()[0];
    EXPECT_EQ(gate.passed(), 0);
    gate.open();
    only_read[0] = 0;
    EXPECT_THAT(v, ElementsAre(2, 9));
    EXPECT_EQ(gate.passed(), 2);
}

TEST_P(Order, AContainerMayBeDestroyedUnderItsCalls) {
    Gate gate;
    const Gated gated(target(), gate);
    Vector<int> sum(100000);
    {
        Vector<int> temporary(100000, 5);
        gated(100000, temporary);
        axpy(100000, 2, temporary, sum);
    }
    const Vector<int> in_its_place(100000, -1);
    EXPECT_EQ(gate.passed(), 0);
    gate.open();
    EXPECT_EQ(sum[0], 12);
    EXPECT_EQ(sum[99999], 10);
}

TEST_P(Order, ThreadsMayShareContainers) {
    constexpr int threads = 6;
    constexpr int calls = 100;
    const Vector<int> ones(64, 1);
    Vector<int> shared(64);
    Vector<int> parts(std::size_t{threads} * 8);
    std::vector<std::jthread> callers;
    callers.reserve(threads);
    for (std::size_t index = 0; index < threads; ++index) {
        callers.emplace_back([&, index] {
            const tutti::OnlyVariant only(index % 2 == 0 ? on_target("axpy") : "axpy_cpu");
            std::vector<int> own(64);
            for (int call = 1; call <= calls; ++call) {
                axpy(64, 1, ones, shared);
                axpy(8, 1, ones.slice(index, 8), parts.slice(8 * index, 8));
                if (call % 10 == 0) {
                    axpy(64, 1, ones, own);
                    ASSERT_EQ(parts[8 * index], call);
                }
            }
            EXPECT_EQ(own, std::vector(64, calls / 10));
        });
    }
    callers.clear();
    EXPECT_EQ(values_of(shared), std::vector(64, threads * calls));
}

TEST_P(Order, ThreadsLoseNoUpdateUnderALiveView) {
    constexpr int threads = 4;
    constexpr int calls = 50;
    constexpr std::int64_t n = 20000;
    std::array<Vector<int>, 2> shared = {Vector<int>(n), Vector<int>(n)};
    const std::array heads = {shared[0].slice(0, 1), shared[1].slice(0, 1)};
    const auto first = heads[0].read();
    const auto second = heads[1].read();
    std::vector<std::jthread> callers;
    callers.reserve(threads);
    for (std::size_t index = 0; index < threads; ++index) {
        callers.emplace_back([&, index] {
            const tutti::OnlyVariant only_axpy(on_target("axpy"));
            const tutti::OnlyVariant only_bump(on_target("bump"));
            Vector<int>& mine = shared[index % 2];
            for (int call = 0; call < calls; ++call) {
                bump(1, n, 0, 1, mine);
                // Beside the view, and then on both containers, in each order.
                bump(1, n - 1, 0, 1, mine.slice(1, n - 1));
                axpy(n, 0, shared[1 - index % 2], mine);
            }
        });
    }
    callers.clear();
    EXPECT_EQ(first[0], threads / 2 * calls);
    EXPECT_EQ(second[0], threads / 2 * calls);
    for (const Vector<int>& one : shared) {
        EXPECT_EQ(std::ranges::count(values_of(one), threads * calls), n - 1);
    }
}

TEST_P(Order, ACallUnderAViewIsWaitedForAfterTheViewHasDied) {
    Gate gate;
    const Gated gated(target(), gate);
    Vector<int> v(1);
    std::jthread caller;
    {
        const auto view = v.read();
        caller = std::jthread([&] { gated(1, v); });
        ASSERT_TRUE(gate.await_arrivals(1));
    }
    axpy(1, 1, Vector<int>(1, 10), v);
    const std::jthread opener([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        gate.open();
    });
    EXPECT_THAT(v, ElementsAre(11));
}

TEST_P(Order, AFailureUnderAViewCancelsTheCallsBehindIt) {
    Gate gate;
    Kit& faulty = faulty_kit(target(), gate, "half done");
    Vector<int> v(1, 1);
    Vector<int> sum(1);
    std::jthread caller;
    {
        const auto view = v.read();
        caller = std::jthread([&] {
            EXPECT_THAT(error_from([&] { faulty.call({tutti::Operand<int>(v).vector(1)}); }),
                        HasSubstr("half done"));
        });
        ASSERT_TRUE(gate.await_arrivals(1));
    }
    axpy(1, 1, v, sum);
    gate.open();
    caller.join();
    EXPECT_EQ(error_from(tutti::wait), "no error");
    EXPECT_EQ(tutti::stats().calls, Calls{});
}

TEST_P(DeviceOrder, NoCallSlipsUnderAViewThatIsBeingTaken) {
    Gate gate;
    const Gated gated(target(), gate);
    Vector<int> v(1);
    Vector<int> unrelated(1);
    Vector<int> ignored(1);
    const tutti::OnlyVariant only_axpy(on_target("axpy"));
    const tutti::OnlyVariant only_bump(on_target("bump"));
    bump(1, 1, 0, 1, v);
    tutti::wait();
    // While this holds the device's worker, the view's download cannot end.
    gated(1, unrelated);
    ASSERT_TRUE(gate.await_arrivals(1));
    std::jthread caller([&] {
        const tutti::OnlyVariant only(on_target("axpy"));
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        axpy(1, 1, v, ignored);
    });
    const std::jthread opener([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(60));
        gate.open();
    });
    {
        const auto view = v.write();
        caller.join();
        tutti::wait();
        view[0] = 7;
    }
    Vector<int> copy(1);
    axpy(1, 1, v, copy);
    EXPECT_THAT(copy, ElementsAre(7));
}

TEST_P(DeviceOrder, IndependentCallsRunAtOnceOnCoresAndTheDevice) {
    set_variable("STARPU_NCPU", "2");
    Gate gate;
    const Gated on_host(TUTTI_CPU, gate);
    const Gated on_device(target(), gate);
    Vector<int> v(3);
    on_host(1, v.slice(0, 1));
    on_host(1, v.slice(1, 1));
    on_device(1, v.slice(2, 1));
    EXPECT_TRUE(gate.await_arrivals(3));
    gate.open();
    EXPECT_THAT(v, ElementsAre(1, 1, 1));
}

TEST_P(DeviceOrder, AnIdleRuntimeLeavesTheCoresAlone) {
    const auto processor_seconds = [] { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; };
    const tutti::OnlyVariant only(on_target("bump"));
    Vector<int> v(1);
    bump(1, 1, 0, 1, v);
    tutti::wait();
    const double before = processor_seconds();
    std::this_thread::sleep_for(std::chrono::seconds(5));
    EXPECT_LT(processor_seconds() - before, 0.05 * 5);
    EXPECT_EQ(v[0], 1);
}

TEST_F(Cores, BusyThreadsNeverOutnumberThemAndALoneCallGetsThemAll) {
    set_variable("STARPU_NCPU", "4");
    std::atomic<int> busy = 0;
    std::atomic<int> last_team = 0;
    const Body work = [&](Arguments) {
        last_team = omp_get_max_threads();
        EXPECT_LE(busy += omp_get_max_threads(), 4);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        busy -= omp_get_max_threads();
    };
    Kit& team =
        Kit::make("team", {parameter("y", TUTTI_READWRITE)}).add("team_omp", TUTTI_OPENMP, work).done();
    Kit& solo = Kit::make("solo", {parameter("y", TUTTI_READWRITE)}).add("solo_cpu", TUTTI_CPU, work).done();
    Vector<int> v(16);
    std::vector<std::jthread> callers;
    for (std::size_t call = 0; call < 16; ++call) {
        Kit& kit = call % 2 == 0 ? team : solo;
        kit.call({tutti::Operand<int>(v.slice(call, 1)).vector(1)});
        callers.emplace_back([&kit] {
            int own = 0;
            kit.call({tutti::Operand<int>(&own).vector(1)});
        });
    }
    callers.clear();
    tutti::wait();
    EXPECT_EQ(tutti::stats().calls, (Calls{{"solo_cpu", 16}, {"team_omp", 16}}));
    team.call({tutti::Operand<int>(v).vector(1)});
    tutti::wait();
    EXPECT_EQ(last_team, 4);
}

TEST_F(Cores, ATeamGetsThoseThatAreFree) {
    set_variable("STARPU_NCPU", "4");
    Gate gate;
    const Gated gated(TUTTI_CPU, gate);
    int width = 0;
    Kit& team = Kit::make("rest", {})
                    .add("rest_omp", TUTTI_OPENMP, [&](Arguments) { width = tutti::num_threads(); })
                    .done();
    Vector<int> v(1);
    gated(1, v);
    ASSERT_TRUE(gate.await_arrivals(1));
    team.call({});
    gate.open();
    tutti::wait();
    EXPECT_EQ(width, 3);
}

TEST_F(Cores, AVariantsThreadsAndTheProgramsOwnMayMakeCalls) {
    set_variable("STARPU_NCPU", "3");
    Kit& outer = Kit::make("rows", {parameter("y", TUTTI_READWRITE)})
                     .add("rows_omp", TUTTI_OPENMP,
                          [](Arguments given) {
#pragma omp parallel for
                              for (int row = 0; row < 6; ++row) {
                                  bump(1, 1, 0, tutti::num_threads(), elements<int>(given[0]) + row);
                              }
                          })
                     .done();
    std::vector<int> own(6);
    {
        auto adopted = Vector<int>::adopt(own.data(), 6);
        outer.call({tutti::Operand<int>(adopted).vector(6)});
    }
#pragma omp parallel for num_threads(3)
    for (int row = 0; row < 6; ++row) {
        bump(1, 1, 0, row, &own[static_cast<std::size_t>(row)]);
    }
    EXPECT_THAT(own, ElementsAre(3, 4, 5, 6, 7, 8));
}

TEST_P(Nesting, RunsInTheCallersMemorySpace) {
    Kit& twice = Kit::make("twice", {parameter("y", TUTTI_READWRITE)})
                     .add_native("twice_outer", target(),
                                 [](Arguments given) {
                                     bump(1, 2, 0, 1, elements<int>(given[0]));
                                     bump(1, 2, 0, 10, elements<int>(given[0]));
                                     tutti::wait();
                                 })
                     .done();
    Vector<int> y = {1, 2};
    twice.call({tutti::Operand<int>(y).vector(2)});
    axpy(2, 1, Vector<int>(2, 100), y);
    EXPECT_THAT(y, ElementsAre(112, 113));
    Calls calls = tutti::stats().calls;
    EXPECT_EQ(is_device() ? calls[on_target("bump")] : calls["bump_cpu"] + calls["bump_openmp"], 2);
}

TEST_P(Nesting, MayRecurse) {
    static Kit* countdown = nullptr;
    countdown =
        &Kit::make("countdown", {parameter("depth", TUTTI_VALUE), parameter("y", TUTTI_READWRITE)})
             .add_native("countdown_one", target(),
                         [](Arguments given) {
                             const int depth = *elements<int>(given[0]);
                             bump(1, 1, 0, depth, elements<int>(given[1]));
                             if (depth > 1) {
                                 countdown->call({value(depth - 1),
                                                  tutti::Operand<int>(elements<int>(given[1])).vector(1)});
                             }
                         })
             .done();
    tutti::Scalar<int> sum;
    countdown->call({value(100), tutti::Operand<int>(sum).vector(1)});
    EXPECT_EQ(sum, 5050);
}

TEST_P(Nesting, WithNoVariantThereIsAnError) {
    Kit& elsewhere = Kit::make("elsewhere", {})
                         .add("elsewhere_one", is_device() ? TUTTI_CPU : TUTTI_OPENCL, [](Arguments) {})
                         .done();
    Kit& outer = Kit::make("outer", {})
                     .add_native("outer_one", target(), [&](Arguments) { elsewhere.call({}); })
                     .done();
    EXPECT_THAT(error_from([&] { outer.call({}); }),
                HasSubstr("elsewhere: it is called inside 'outer_one', but has no variant that may run on"));
}

TEST_F(Cores, AVariantMayUseContainersOfItsOwnButNotOneThatIsBusy) {
    Vector<int> y(2);
    Kit& own = Kit::make("own", {parameter("y", TUTTI_READWRITE)})
                   .add("own_cpu", TUTTI_CPU,
                        [&](Arguments given) {
                            Vector<int> local(2);
                            iota(2, 7, local);
                            axpy(2, 1, local, elements<int>(given[0]));
                            EXPECT_THAT(error_from([&] { y.read(); }),
                                        HasSubstr("cannot be touched inside a variant"));
                        })
                   .done();
    own.call({tutti::Operand<int>(y).vector(2)});
    EXPECT_THAT(y, ElementsAre(7, 8));
}

TEST_F(Cores, AVariantMayReadAContainerThatLaterCallsOnlyRead) {
    Gate gate;
    const Vector<int> table(2, 5);
    Kit& look_up = Kit::make("look_up", {parameter("y", TUTTI_READWRITE)})
                       .add("look_up_cpu", TUTTI_CPU,
                            [&](Arguments given) {
                                gate.pass();
                                *elements<int>(given[0]) = table[0];
                            })
                       .done();
    Vector<int> y(2);
    look_up.call({tutti::Operand<int>(y).vector(1)});
    // Another cut of y, so this is not submitted yet.
    axpy(2, 1, table, y);
    gate.open();
    EXPECT_THAT(y, ElementsAre(10, 5));
}

TEST_F(Cores, AVariantMayAdoptAnOperandThatIsAdoptedAlready) {
    Kit& wrap = Kit::make("wrap", {parameter("y", TUTTI_READWRITE)})
                    .add("wrap_cpu", TUTTI_CPU,
                         [](Arguments given) {
                             auto y = Vector<int>::adopt(elements<int>(given[0]), 2);
                             iota(2, 7, y);
                             ++y[0];
                         })
                    .done();
    std::vector<int> own(2);
    {
        const tutti::Region region(own);
        wrap.call({tutti::Operand<int>(own).vector(2)});
    }
    EXPECT_THAT(own, ElementsAre(8, 8));
}

TEST_F(Cores, AStopIsNotPutOffByThreadsThatKeepCalling) {
    const Body nap = [](Arguments) { std::this_thread::sleep_for(std::chrono::microseconds(200)); };
    Kit& kit = Kit::make("nap", {parameter("y", TUTTI_READWRITE)}).add("nap_cpu", TUTTI_CPU, nap).done();
    std::atomic<int> made = 0;
    const std::jthread caller([&](const std::stop_token& stop) {
        Vector<int> v(1);
        for (; !stop.stop_requested(); ++made) {
            kit.call({tutti::Operand<int>(v).vector(1)});
        }
    });
    while (made < 10) {
        std::this_thread::yield();
    }
    const auto before = static_cast<std::uint64_t>(made);
    tutti::shutdown();
    EXPECT_GE(tutti::stats().calls["nap_cpu"], before);
}
