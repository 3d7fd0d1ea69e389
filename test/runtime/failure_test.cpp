// Variants that fail, and programs that end, or fork, with calls pending.
#include <sys/wait.h>
#include <unistd.h>
#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include <thread>

#include "gate.hpp"

using testing::ElementsAre;
using testing::ExitedWithCode;
using testing::HasSubstr;
using tutti::Vector;

namespace {

class Failure : public TargetTest {
protected:
    void SetUp() override {
        TargetTest::SetUp();
        faulty_ = &faulty_kit(target(), gate, "out of tune");
    }

    void fail(tutti::Operand<int> y) { faulty_->call({y.vector(1)}); }

    static constexpr const char* message = "faulty: variant 'faulty_one' failed: out of tune";
    Gate gate;

private:
    Kit* faulty_ = nullptr;
};

/// A child that exits would leave its store behind, so there is none.
class FailureDeathTest : public Failure {
protected:
    void SetUp() override {
        Failure::SetUp();
        set_variable("TUTTI_HOME", "/dev/null");
        std::filesystem::remove_all(home.path);
        GTEST_FLAG_SET(death_test_style, "threadsafe");
    }
};

}  // namespace

ON_EVERY_TARGET(Failure);
ON_EVERY_TARGET(FailureDeathTest);

TEST_P(Failure, CancelsTheCallsQueuedBehindItAndLeavesNoSample) {
    Vector<int> y(1);
    Vector<int> downstream(1, 5);
    Vector<int> unrelated(1);
    fail(y);
    for (int call = 0; call < 5; ++call) {
        axpy(1, 1, y, downstream);
        axpy(1, 1, downstream, y);
    }
    iota(1, 3, unrelated);
    gate.open();
    EXPECT_EQ(error_from(tutti::wait), message);
    EXPECT_EQ(error_from(tutti::wait), "no error");
    EXPECT_EQ(tutti::stats().calls.size(), 1);
    EXPECT_EQ(unrelated[0] + downstream[0], 8);
    tutti::shutdown();
    tutti::shutdown();
    for (const auto& entry : std::filesystem::recursive_directory_iterator(models())) {
        EXPECT_THAT(entry.path().string(),
                    testing::Not(testing::AnyOf(HasSubstr("faulty"), HasSubstr("axpy"))));
    }
}

TEST_P(Failure, SurfacesOnceAtTheFirstUseOfWhatItSpoilt) {
    gate.open();
    Vector<int> y(2);
    Vector<int> downstream(1);
    fail(y.slice(0, 1));
    axpy(1, 1, y.slice(0, 1), downstream);
    EXPECT_EQ(y[1], 0);
    EXPECT_EQ(error_from([&] { downstream.read(); }), message);
    iota(2, 4, y);
    EXPECT_THAT(y, ElementsAre(4, 5));

    fail(y);
    std::vector<int> own(1, 9);
    EXPECT_EQ(error_from([&] { axpy(1, 1, y, own); }), message);
    EXPECT_THAT(own, ElementsAre(9));
}

TEST_P(Failure, CancelsNothingAfterARestart) {
    gate.open();
    Vector<int> y(1);
    fail(y);
    EXPECT_EQ(error_from(tutti::shutdown), message);
    iota(1, 7, y);
    EXPECT_THAT(y, ElementsAre(7));
}

TEST_P(Failure, ThatStopsAFillLeavesTheOtherElementsAlone) {
    const tutti::OnlyVariant only(on_target("iota"));
    gate.open();
    Vector<int> y(2);
    iota(1, 7, y.slice(1, 1));
    fail(y.slice(0, 1));
    EXPECT_EQ(error_from([&] { y.fill(3); }), message);
    EXPECT_EQ(y[1], 7);
}

TEST_P(Failure, ReachesItsOwnThreadThoughAnotherHeardFirst) {
    gate.open();
    Vector<int> y(1);
    fail(y);
    std::jthread([] { EXPECT_EQ(error_from(tutti::wait), message); }).join();
    EXPECT_EQ(error_from([&] { y.read(); }), message);
}

TEST_P(Failure, IsThrownByTheEndOfARegion) {
    gate.open();
    int y = 0;
    EXPECT_EQ(error_from([&] {
                  const tutti::Region region(&y, 1);
                  fail(&y);
              }),
              message);
}

TEST_P(Failure, ThatTheEndOfARegionCannotThrowIsKept) {
    gate.open();
    int y = 0;
    const auto leave_early = [&] {
        const tutti::Region region(&y, 1);
        fail(&y);
        throw tutti::Error("something else");
    };
    EXPECT_EQ(error_from(leave_early), "something else");
    EXPECT_EQ(error_from(tutti::wait), message);
}

TEST_P(FailureDeathTest, ThatNobodyWaitedForFailsTheProgram) {
    gate.open();
    const auto program = [&] {
        Vector<int> y(1);
        fail(y);
        std::exit(0);
    };
    EXPECT_EXIT(program(), ExitedWithCode(1), message);
}

TEST_P(FailureDeathTest, InAStaticDestructorFailsTheProgram) {
    static Kit* late = nullptr;
    late = &Kit::make("late", {parameter("y", TUTTI_READWRITE)})
                .add("late_cpu", TUTTI_CPU, [](Arguments) { tutti_fail("too late"); })
                .done();
    struct Last {
        ~Last() { late->call({tutti::Operand<int>(v).vector(1)}); }
        Vector<int> v = Vector<int>(1);
    };
    const auto program = [] {
        static Last last;
        tutti::start();
        std::exit(0);
    };
    EXPECT_EXIT(program(), ExitedWithCode(1), "too late");
}

TEST_P(FailureDeathTest, AStaticContainerOutlivesMain) {
    // Made before the runtime, it is destroyed after that has stopped, and can still make calls.
    struct Last {
        ~Last() {
            bump_packed(1, 1, 1000, v);
            std::fprintf(stderr, "finally %d\n", v[0].get());
        }
        Vector<int> v = Vector<int>(1);
    };
    const auto program = [&] {
        static Last last;
        set_variable("TUTTI_LEARN", "off");
        const tutti::OnlyVariant only(on_target("bump"));
        for (int call = 0; call < 50; ++call) {
            bump(1, 1, 0, 1, last.v);
        }
        std::exit(0);
    };
    EXPECT_EXIT(program(), ExitedWithCode(0), "finally 1050");
}

TEST_P(Failure, AForkedChildGoesOnWithTheHost) {
    const tutti::OnlyVariant only(on_target("iota"));
    Vector<int> at_home(2);
    Vector<int> away(2);
    iota(2, 1, at_home);
    iota(2, 1, away);
    at_home.read();
    tutti::wait();
    const pid_t child = fork();
    if (child == 0) {
        bump(1, 2, 0, 10, at_home);
        const bool knows_of_loss = error_from([&] { away.read(); }) != "no error";
        _exit(at_home[1] == 12 && knows_of_loss == is_device() ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_THAT(away, ElementsAre(1, 2));
}

TEST_P(Failure, AForkedChildKnowsWhatCallsNotYetSubmittedWereToWrite) {
    const Gated gated(target(), gate);
    const Vector<int> ones(2, 1);
    Vector<int> x(2);
    Vector<int> y(2);
    gated(1, x);
    // Another cut of x has to wait, and so has what follows it.
    axpy(2, 1, x, x);
    axpy(2, 1, ones, x);
    axpy(2, 1, x, y);
    const pid_t child = fork();
    if (child == 0) {
        _exit(error_from([&] { y.read(); }) != "no error" && ones[0] == 1 ? 0 : 1);
    }
    gate.open();
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
    EXPECT_THAT(y, ElementsAre(3, 1));
}

#if defined(TUTTI_HAS_CUDA) && CUDART_VERSION >= 12080
namespace {

void launch_kernel_that_traps(Arguments /*given*/) {
    constexpr const char* ptx =
        ".version 7.0\n.target sm_75\n.address_size 64\n.visible .entry halt() { trap; ret; }\n";
    cudaLibrary_t library = nullptr;
    cudaKernel_t kernel = nullptr;
    ASSERT_EQ(cudaLibraryLoadData(&library, ptx, nullptr, nullptr, 0, nullptr, nullptr, 0), cudaSuccess);
    ASSERT_EQ(cudaLibraryGetKernel(&kernel, library, "halt"), cudaSuccess);
    ASSERT_EQ(cudaLaunchKernel(kernel, {1, 1, 1}, {1, 1, 1}, nullptr, 0, tutti::cuda_stream()), cudaSuccess);
}

using KernelDeathTest = FailureDeathTest;

}  // namespace

INSTANTIATE_TEST_SUITE_P(On, KernelDeathTest, testing::Values(TUTTI_CUDA), name_of_target);

TEST_P(KernelDeathTest, AFaultOnTheDeviceIsOneErrorAndACleanExit) {
    Kit& kit = Kit::make("wild", {parameter("y", TUTTI_READWRITE)})
                   .add_native("wild_cuda", TUTTI_CUDA, launch_kernel_that_traps)
                   .done();
    // With learning the kernel is timed, and without it is left running.
    for (const char* learn : {"on", "off"}) {
        set_variable("TUTTI_LEARN", learn);
        const auto program = [&] {
            {
                Vector<int> y(1);
                kit.call({tutti::Operand<int>(y).vector(1)});
                std::fputs(error_from(tutti::wait).c_str(), stderr);
                tutti::shutdown();
                tutti::shutdown();
            }
            std::exit(0);
        };
        EXPECT_EXIT(program(), ExitedWithCode(0),
                    "^wild: variant 'wild_cuda' failed: CUDA: [^\n]*started again$");
    }
}

TEST_P(KernelDeathTest, AFaultOnTheDeviceIsExplained) {
    Kit& kit = Kit::make("wild", {parameter("y", TUTTI_READWRITE)})
                   .add_native("wild_cuda", TUTTI_CUDA, launch_kernel_that_traps)
                   .done();
    set_variable("TUTTI_LEARN", "off");
    set_variable("TUTTI_EXPLAIN", "1");
    const auto program = [&] {
        Vector<int> y(1);
        kit.call({tutti::Operand<int>(y).vector(1)});
        error_from(tutti::wait);
        std::exit(0);
    };
    EXPECT_EXIT(program(), ExitedWithCode(0), "decision 1: it (did not finish|failed): wild: .* 1 failed");
}

// The copies and allocations of calls on other data meet the fault before anybody has asked the kernel.
TEST_P(KernelDeathTest, AFaultThatACopyMeetsFirstIsAnErrorToo) {
    Kit& kit = Kit::make("wild", {parameter("y", TUTTI_READWRITE)})
                   .add_native("wild_cuda", TUTTI_CUDA, launch_kernel_that_traps)
                   .done();
    Kit& tame = Kit::make("tame", {parameter("y", TUTTI_READWRITE)})
                    .add_native("tame_cuda", TUTTI_CUDA, [](Arguments) {})
                    .done();
    set_variable("TUTTI_LEARN", "off");
    for (const int length : {1, 20000, 1 << 22}) {
        const auto program = [&] {
            {
                Vector<int> y(1);
                std::deque<Vector<int>> others;
                for (int count = 0; count < 32; ++count) {
                    others.emplace_back(length, 1);
                }
                const std::string error = error_from([&] {
                    kit.call({tutti::Operand<int>(y).vector(1)});
                    for (Vector<int>& other : others) {
                        tame.call({tutti::Operand<int>(other).vector(length)});
                    }
                    tutti::wait();
                });
                std::fputs(error.c_str(), stderr);
            }
            std::exit(0);
        };
        EXPECT_EXIT(program(), ExitedWithCode(0), "CUDA: [^\n]*started again$");
    }
}
#endif
