// Calls on every target: results, what is copied, and what is refused.
#include <omp.h>
#include <starpu.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <memory>
#include <span>
#include <thread>

#include "kit.hpp"

using testing::ElementsAre;
using testing::HasSubstr;

using Call = TargetTest;
using DeviceCall = TargetTest;
using HostCall = HostTest;
ON_EVERY_TARGET(Call);
ON_EVERY_DEVICE(DeviceCall);

TEST_P(Call, IsDoneOnReturnForTheCallersOwnMemory) {
    const tutti::OnlyVariant only(on_target("axpy"));
    const std::vector<int> x = {1, 2, 3};
    std::vector<int> y = {10, 20, 30, 40};
    axpy(3, 2, x.data(), y.data());
    EXPECT_THAT(y, ElementsAre(12, 24, 36, 40));
    axpy(2, 1, std::span(x).subspan(1), y);
    EXPECT_THAT(y, ElementsAre(14, 27, 36, 40));
    EXPECT_EQ(tutti::stats().calls, (Calls{{on_target("axpy"), 2}}));
    EXPECT_EQ(tutti::stats().inline_calls, is_device() ? 0 : 2);
}

TEST_P(Call, KeepsThePaddingOfRows) {
    const tutti::OnlyVariant only(on_target("bump"));
    std::vector<int> matrix = {1, 2, -1, 3, 4, -1, 5, 6};
    bump(3, 2, 3, 10, matrix);
    EXPECT_THAT(matrix, ElementsAre(11, 12, -1, 13, 14, -1, 15, 16));
    EXPECT_EQ(tutti::stats().bytes_uploaded, is_device() ? 6 * sizeof(int) : 0);
}

TEST_P(Call, GivesOneStrideToMatricesThatShareARowWidth) {
    Kit& add = Kit::make("add", {parameter("a", TUTTI_READ, true), parameter("c", TUTTI_READWRITE, true)})
                   .add("add_rows", target(),
                        [](Arguments given) {
                            ASSERT_EQ(given[0].row_stride, given[1].row_stride);
                            for (std::int64_t row = 0; row < given[1].rows; ++row) {
                                const std::int64_t first = row * given[0].row_stride;
                                elements<int>(given[1])[first] += elements<int>(given[0])[first];
                            }
                        })
                   .done();
    const std::vector a = {1, -1, 2, -1};
    std::vector c = {10, -1, -1, 20, -1, -1};
    add.call({tutti::Operand<const int>(a).matrix(2, 1, 2), tutti::Operand<int>(c).matrix(2, 1, 3)});
    EXPECT_THAT(c, ElementsAre(11, -1, -1, 22, -1, -1));
}

TEST_P(Call, KeepsWhatLiesBeyondTheExtentOfAnOverwrittenContainer) {
    const tutti::OnlyVariant only(on_target("iota"));
    tutti::Vector<int> y(5, -1);
    iota(3, 7, y);
    EXPECT_THAT(values_of(y), ElementsAre(7, 8, 9, -1, -1));
    EXPECT_EQ(tutti::stats().uploads, 0);
}

TEST_P(Call, TakesMoreOperandsThanAStarPUTask) {
    constexpr std::size_t count = 20;
    std::vector parameters(count, parameter("term", TUTTI_READ));
    parameters.back() = parameter("sum", TUTTI_READWRITE);
    Kit& sum = Kit::make("sum", parameters)
                   .add("sum_of_many", target(),
                        [](Arguments given) {
                            for (std::size_t i = 0; i + 1 < count; ++i) {
                                *elements<int>(given[count - 1]) += *elements<int>(given[i]);
                            }
                        })
                   .done();
    std::deque<tutti::Vector<int>> terms;
    std::vector<tutti_argument> arguments;
    arguments.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        arguments.push_back(tutti::Operand<int>(terms.emplace_back(1, static_cast<int>(i))).vector(1));
    }
    sum.call(arguments);
    EXPECT_EQ(terms.back().read()[0], 190);
}

TEST_P(Call, CopiesItsValuesBeforeItReturns) {
    const tutti::OnlyVariant only(on_target("axpy"));
    const tutti::Vector<int> x(1000, 1);
    tutti::Vector<int> y(1000);
    for (int a = 1; a <= 200; ++a) {
        axpy(1000, a, x, y);
    }
    EXPECT_EQ(values_of(y), std::vector(1000, 20100));
}

TEST_P(DeviceCall, LeavesContainersOnTheDevice) {
    const tutti::OnlyVariant only(on_target("bump"));
    tutti::Vector<int> y(1000);
    for (int call = 0; call < 100; ++call) {
        bump(1, 1000, 0, 1, y);
    }
    EXPECT_EQ(values_of(y), std::vector(1000, 100));
    const tutti::Stats stats = tutti::stats();
    EXPECT_EQ(stats.uploads, 1);
    EXPECT_EQ(stats.downloads, 1);
    EXPECT_EQ(stats.bytes_uploaded, 4000);
    EXPECT_EQ(stats.bytes_downloaded, 4000);
}

TEST_P(DeviceCall, FetchesNoneOfManyContainersUnasked) {
    const tutti::OnlyVariant only(on_target("bump"));
    std::vector<tutti::Vector<int>> many(100, tutti::Vector<int>(4));
    for (std::size_t call = 0; call < 5 * many.size(); ++call) {
        bump(1, 4, 0, 1, many[call % many.size()]);
    }
    tutti::wait();
    EXPECT_EQ(tutti::stats().downloads, 0);
}

TEST_P(DeviceCall, KeepsItsCopyWhenTheHostReadsAndDropsItWhenTheHostWrites) {
    const tutti::OnlyVariant only(on_target("bump"));
    tutti::Vector<int> y(4);
    bump(1, 4, 0, 1, y);
    EXPECT_EQ(y.read()[0], 1);
    bump(1, 4, 0, 1, y);
    EXPECT_EQ(y.read()[0], 2);
    EXPECT_EQ(tutti::stats().uploads, 1);
    y.write()[0] = 50;
    bump(1, 4, 0, 1, y);
    EXPECT_THAT(values_of(y), ElementsAre(51, 3, 3, 3));
    EXPECT_EQ(tutti::stats().uploads, 2);
}

TEST_P(DeviceCall, AlternatesWithTheHostOverwriting) {
    const tutti::OnlyVariant only(on_target("bump"));
    tutti::Vector<int> y(3);
    for (int round = 0; round < 1000; ++round) {
        y.fill(round);
        bump(1, 3, 0, 1, y);
        // Every other result is overwritten unseen, perhaps while it is still being made.
        if (round % 2 == 1) {
            ASSERT_EQ(values_of(y), std::vector(3, round + 1));
        }
    }
}

TEST_P(Call, TakesMemoryOfEveryKindAndLeavesItItsOwners) {
    const tutti::OnlyVariant only(on_target("axpy"));
    std::array<int, 2> stack = {1, 2};
    std::vector<int> standard = {10, 20};
    tutti::Vector<int> container = {100, 200};
    const std::unique_ptr<int, decltype(&std::free)> heap(static_cast<int*>(std::calloc(2, sizeof(int))),
                                                          std::free);
    const int* const standard_data = standard.data();
    axpy(2, 1, stack, standard);
    axpy(2, 1, standard, container);
    axpy(2, 1, container, heap.get());
    axpy(2, 1, heap.get(), stack.data());
    tutti::shutdown();
    EXPECT_THAT(stack, ElementsAre(112, 224));
    EXPECT_EQ(standard.data(), standard_data);
}

TEST_P(DeviceCall, RunsOnTheHostWhereAWrittenOperandOverlapsAnother) {
    tutti::Vector<int> v(5);
    {
        const tutti::OnlyVariant only(on_target("iota"));
        iota(5, 1, v);
    }
    axpy(5, 1, v, v);
    axpy(4, 1, v.slice(0, 4), v.slice(1, 4));
    EXPECT_THAT(values_of(v), ElementsAre(2, 6, 12, 20, 30));
    std::vector<int> own = {1, 1, 1};
    axpy(2, 1, own.data(), own.data() + 1);
    EXPECT_THAT(own, ElementsAre(1, 2, 3));
    const tutti::OnlyVariant only(on_target("axpy"));
    EXPECT_THAT(error_from([&] { axpy(5, 1, v, v); }), HasSubstr("a written operand overlaps another"));
}

TEST_P(Call, ReadsOverlappingOperandsFreely) {
    Kit& add =
        Kit::make("add",
                  {parameter("a", TUTTI_READ), parameter("b", TUTTI_READ), parameter("c", TUTTI_OVERWRITE)})
            .add("add_two", target(),
                 [](Arguments given) {
                     for (int i = 0; i < 2; ++i) {
                         elements<int>(given[2])[i] = elements<int>(given[0])[i] + elements<int>(given[1])[i];
                     }
                 })
            .done();
    const auto call = [&](tutti::Operand<const int> a, tutti::Operand<const int> b, tutti::Operand<int> c) {
        add.call({a.vector(2), b.vector(2), c.vector(2)});
    };
    tutti::Vector<int> v = {1, 2, 3, 0, 0};
    call(v.slice(0, 2), v.slice(1, 2), v.slice(3, 2));
    call(v.slice(3, 2), v.slice(3, 2), v.slice(0, 2));
    EXPECT_THAT(values_of(v), ElementsAre(6, 10, 3, 3, 5));
    std::vector<int> own = {1, 2, 3, 0, 0};
    call(own.data(), &own[1], &own[3]);
    EXPECT_THAT(own, ElementsAre(1, 2, 3, 3, 5));
}

TEST_P(DeviceCall, SeesWhatAnInlineCallWrote) {
    tutti::Vector<int> y(4);
    for (int round = 0; round < 50; ++round) {
        for (const std::string& variant : {on_target("bump"), std::string("bump_cpu")}) {
            const tutti::OnlyVariant only(variant);
            bump(1, 4, 0, 1, y);
            tutti::wait();
        }
    }
    EXPECT_THAT(values_of(y), ElementsAre(100, 100, 100, 100));
}

TEST_P(DeviceCall, BringsContainersHomeAtShutdown) {
    tutti::Vector<int> y(3);
    for (int start = 1; start <= 2; ++start) {
        const tutti::OnlyVariant only(on_target("bump"));
        bump(1, 3, 0, 1, y);
        tutti::shutdown();
        EXPECT_EQ(values_of(y), std::vector(3, start));
    }
}

TEST_F(HostCall, RunsOnTheCallersThreadWhenItBlocks) {
    std::thread::id ran_on;
    Kit::make("where", {})
        .add("where_cpu", TUTTI_CPU, [&](Arguments) { ran_on = std::this_thread::get_id(); })
        .done()
        .call({});
    EXPECT_EQ(ran_on, std::this_thread::get_id());
}

TEST_F(HostCall, GivesATeamEveryCoreAndLeavesTheProgramsOwnSetting) {
    set_variable("STARPU_NCPU", "3");
    std::vector<int> teams;
    Kit& team = Kit::make("team", {parameter("y", TUTTI_READWRITE)})
                    .add("team_omp", TUTTI_OPENMP,
                         [&](Arguments) {
                             teams.push_back(omp_get_max_threads());
                             teams.push_back(tutti::num_threads());
                         })
                    .done();
    const int before = omp_get_max_threads();
    omp_set_num_threads(7);
    tutti::Vector<int> container(1);
    team.call({tutti::Operand<int>(container).vector(1)});
    tutti::wait();
    int own = 0;
    team.call({tutti::Operand<int>(&own).vector(1)});
    EXPECT_THAT(teams, ElementsAre(3, 3, 3, 3));
    EXPECT_EQ(omp_get_max_threads(), 7);
    omp_set_num_threads(before);
}

TEST_F(HostCall, LetsAWorkersTeamSpreadOverTheProcessors) {
    cpu_set_t ours;
    cpu_set_t workers;
    ASSERT_EQ(sched_getaffinity(0, sizeof ours, &ours), 0);
    CPU_ZERO(&workers);
    tutti::Vector<int> y(1);
    Kit::make("mask", {parameter("y", TUTTI_READWRITE)})
        .add("mask_omp", TUTTI_OPENMP, [&](Arguments) { sched_getaffinity(0, sizeof workers, &workers); })
        .done()
        .call({tutti::Operand<int>(y).vector(1)});
    tutti::wait();
    EXPECT_EQ(tutti::stats().inline_calls, 0);
    EXPECT_TRUE(CPU_EQUAL(&ours, &workers));
}

TEST_F(HostCall, LeavesNoneOfTheCallersTeamSpinningBesideALongTask) {
    set_variable("STARPU_NCPU", "2");
    // A variant that has never been timed is taken to be long.
    set_variable("TUTTI_LEARN", "off");
    static std::atomic<pid_t> member = 0;
    Kit& team = Kit::make("handover", {parameter("y", TUTTI_READWRITE)})
                    .add("handover_omp", TUTTI_OPENMP,
                         [](Arguments) {
#pragma omp parallel
                             if (omp_get_thread_num() == 1) {
                                 member = gettid();
                             }
                         })
                    .done();
    tutti::Vector<int> container(1);
    bool has_ended = false;
    // After a stall the team is asleep, and is left alone.
    for (int round = 0; round < 100 && !has_ended; ++round) {
        int own = 0;
        team.call({tutti::Operand<int>(&own).vector(1)});
        const pid_t callers_member = member;
        ASSERT_NE(callers_member, 0);
        team.call({tutti::Operand<int>(container).vector(1)});
        tutti::wait();
        has_ended = tgkill(getpid(), callers_member, 0) != 0;
    }
    EXPECT_TRUE(has_ended);
}

TEST_F(HostCall, RefusesOperandsThatCannotHoldTheirExtent) {
    tutti::Vector<int> y(3);
    std::vector<int> x(5);
    EXPECT_EQ(error_from([&] { axpy(4, 1, x, y); }), "axpy: 'y' needs 4 elements, but its container holds 3");
    EXPECT_EQ(error_from([&] { axpy(6, 1, x, x.data()); }),
              "axpy: 'x' needs 6 elements, but its container holds 5");
    EXPECT_EQ(error_from([&] { bump(2, 2, 4, 1, x); }),
              "bump: 'm' needs 6 elements, but its container holds 5");
    EXPECT_EQ(error_from([&] { axpy(-1, 1, x, y); }), "axpy: 'x' has a negative extent: -1");
    EXPECT_EQ(error_from([&] { axpy(2, 1, nullptr, y); }),
              "axpy: 'x' is a null pointer, but its extent is 2");
    EXPECT_THAT(error_from([&] { bump(1LL << 40, 1LL << 40, 0, 1, x.data()); }),
                HasSubstr("more than any memory"));
    EXPECT_TRUE(tutti::stats().calls.empty());
}

TEST_F(HostCall, SaysWhyNoVariantCanRun) {
    Kit& kit = Kit::make("far", {}).add("far_cl", TUTTI_OPENCL, [](Arguments) {}).done();
    EXPECT_THAT(error_from([&] { kit.call({}); }),
                HasSubstr("far: no variant can run this call\n  far_cl: no OpenCL device is in use"));
}

TEST_F(HostCall, NamesTheVariantThatThrew) {
    Kit& kit = Kit::make("risky", {})
                   .add("risky_cpu", TUTTI_CPU, [](Arguments) { throw std::domain_error("no root"); })
                   .done();
    EXPECT_EQ(error_from([&] { kit.call({}); }), "risky: variant 'risky_cpu' failed: no root");
    EXPECT_EQ(error_from(tutti::wait), "no error");
}

TEST_F(HostCall, SharesTheWorkersWithTheProgramsOwnStarPUTasks) {
    tutti::start();
    bool ran = false;
    starpu_codelet codelet{};
    codelet.cpu_funcs[0] = [](void**, void* flag) { *static_cast<bool*>(flag) = true; };
    starpu_task* task = starpu_task_create();
    task->cl = &codelet;
    task->cl_arg = &ran;
    task->synchronous = 1;
    ASSERT_EQ(starpu_task_submit(task), 0);
    EXPECT_TRUE(ran);
}

using OpenClCall = TargetTest;
INSTANTIATE_TEST_SUITE_P(On, OpenClCall, testing::Values(TUTTI_OPENCL), name_of_target);

TEST_P(OpenClCall, ReportsKernelsThatDoNotBuildOrExist) {
    const Body ask = [](Arguments) { tutti::opencl_kernel("absent"); };
    Kit& broken = Kit::make("broken", {})
                      .add_native("broken_cl", target(), ask)
                      .kernels("kernel void k() { oops; }")
                      .done();
    Kit& lacking =
        Kit::make("lacking", {}).add_native("lacking_cl", target(), ask).kernels("kernel void k() {}").done();
    EXPECT_THAT(error_from([&] { broken.call({}); }),
                testing::AllOf(HasSubstr("'broken_cl' failed: its kernels do not build"), HasSubstr("oops")));
    EXPECT_THAT(error_from([&] { lacking.call({}); }), HasSubstr("looking for the kernel 'absent'"));
}

TEST_P(Call, GivesOneStrideToMatricesWhoseRowsDifferInLength) {
    Kit& kit = Kit::make("first_column",
                         {parameter("wide", TUTTI_READ, true), parameter("narrow", TUTTI_READWRITE, true)})
                   .add("first_column_one", target(),
                        [](Arguments given) {
                            const std::int64_t stride = given[0].row_stride;
                            for (std::int64_t row = 0; row < 2; ++row) {
                                elements<int>(given[1])[row * stride] +=
                                    elements<int>(given[0])[row * stride + 2];
                            }
                        })
                   .done();
    const tutti::Matrix<int> wide = {{1, 2, 3}, {4, 5, 6}};
    tutti::Matrix<int> narrow = {{10, 20}, {30, 40}};
    kit.call({tutti::Operand<const int>(wide).matrix(2, 3, 0), tutti::Operand<int>(narrow).matrix(2, 2, 0)});
    EXPECT_THAT(narrow, ElementsAre(13, 20, 36, 40));
    kit.call({tutti::Operand<const int>(wide).matrix(2, 3, 0), tutti::Operand<int>(narrow).matrix(2, 1, 0)});
    EXPECT_THAT(narrow, ElementsAre(16, 20, 42, 40));
}
