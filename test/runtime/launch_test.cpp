// Device calls that their caller launches itself. A call with no task counts as inline.
#include <unistd.h>

#include <thread>

#include "emulation.hpp"
#include "kit.hpp"

#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

using testing::Each;
using testing::HasSubstr;
using tutti::Operand;
using tutti::Vector;

namespace {

constexpr std::int64_t length = 1000;
constexpr int rounds = 50;

class Launch : public ForcedTest {
protected:
    void SetUp() override {
        ForcedTest::SetUp();
        // state += step[0], and sums[0] += the last element.
        kit_ =
            &Kit::make("advance", {parameter("state", TUTTI_READWRITE), parameter("step", TUTTI_READ),
                                   parameter("sums", TUTTI_READWRITE), parameter("last", TUTTI_OVERWRITE)})
                 .add("advance_device", target(),
                      [](Arguments given) {
                          int* state = elements<int>(given[0]);
                          std::for_each_n(state, length, [&](int& one) { one += *elements<int>(given[1]); });
                          *elements<int>(given[2]) += *elements<int>(given[3]) = state[length - 1];
                      })
                 .done();
    }

    void advance(Operand<int> state, Operand<const int> step, Operand<int> sum, Operand<int> last) {
        kit_->call({state.vector(length), step.vector(1), sum.vector(1), last.vector(1)});
    }

private:
    Kit* kit_ = nullptr;
};

}  // namespace

ON_EVERY_DEVICE(Launch);

TEST_P(Launch, ALoopThatReturnsSmallResultsNeedsNoTasks) {
    Vector<int> state(length);
    int sum = 0;
    int last = 0;
    int expected_sum = 0;
    for (int round = 1, step = 2; round <= rounds; ++round) {
        advance(state, &step, &sum, &last);
        ASSERT_EQ(last, 3 * round - 1);
        ASSERT_EQ(sum, expected_sum += last);
        bump(1, length, 0, 1, state);
    }
    EXPECT_THAT(values_of(state), Each(3 * rounds));
    EXPECT_GE(tutti::stats().inline_calls, rounds - 1);
    EXPECT_EQ(tutti::stats().bytes_uploaded, (length + std::int64_t{2} * rounds) * sizeof(int));
    EXPECT_EQ(tutti::stats().bytes_downloaded, (length + std::int64_t{2} * rounds) * sizeof(int));
}

TEST_P(Launch, SmallContainersThatTheHostUsesEachRoundStayCoherent) {
    Vector<int> state(length);
    tutti::Scalar<int> step;
    tutti::Scalar<int> sum;
    Vector<int> last(1);
    int expected = 0;
    int expected_sum = 0;
    for (int round = 1; round <= 2 * rounds; ++round) {
        step = round;
        advance(state, step, sum, last);
        expected_sum += expected += round;
        // For a while the results are passed on where they are, and not read.
        if (round % rounds < 40) {
            ASSERT_EQ(last[0], expected);
            ASSERT_EQ(sum.get(), expected_sum);
        } else {
            axpy(1, 1, last, sum);
            expected_sum += expected;
        }
    }
    EXPECT_EQ(sum.get(), expected_sum);
    EXPECT_THAT(values_of(state), Each(expected));
}

TEST_P(Launch, ThreadsTakeTurnsWithTheWorker) {
    std::vector<std::jthread> threads;
    threads.reserve(3);
    for (int step = 1; step <= 3; ++step) {
        threads.emplace_back([this, step] {
            Vector<int> state(length);
            Vector<int> other(length);
            for (int round = 1, sum = 0, last = 0; round <= rounds; ++round) {
                advance(state, &step, &sum, &last);
                EXPECT_EQ(last, step * round);
                axpy(length, 1, state, other);
            }
            EXPECT_THAT(values_of(other), Each(step * rounds * (rounds + 1) / 2));
        });
    }
}

TEST_P(Launch, AFailureLeavesTheCallersMemoryAlone) {
    static bool fails = false;
    Kit& kit = Kit::make("fickle", {parameter("state", TUTTI_READ), parameter("result", TUTTI_OVERWRITE)})
                   .add_native("fickle_device", target(),
                               [](Arguments given) {
                                   copy_on(target(), given[1].data, given[0].data, sizeof(int));
                                   if (fails) {
                                       throw std::runtime_error("on purpose");
                                   }
                               })
                   .enqueues()
                   .done();
    const Vector<int> state(length, 7);
    for (const bool is_failing : {false, false, true, false}) {
        fails = is_failing;
        int result = -1;
        EXPECT_THAT(error_from([&] {
                        kit.call({Operand<const int>(state).vector(length), Operand<int>(&result).vector(1)});
                    }),
                    HasSubstr(fails ? "on purpose" : "no error"));
        EXPECT_EQ(result, fails ? -1 : 7);
    }
    EXPECT_EQ(tutti::stats().inline_calls, 2);
}

#ifdef TUTTI_HAS_CUDA
TEST_P(Launch, WhatFollowsAnAwaitedCallIsWaitedForThoughItHasNoTask) {
    if (target() != TUTTI_CUDA) {
        GTEST_SKIP() << "only CUDA leaves kernels running";
    }
    static std::atomic<int> ended = 0;
    Kit& kit =
        Kit::make("late", {parameter("is_slow", TUTTI_VALUE), parameter("y", TUTTI_READWRITE)})
            .add_native("late_cuda", TUTTI_CUDA,
                        [](Arguments given) {
                            if (*elements<bool>(given[0])) {
                                const auto dawdle = [](void*) { ended += usleep(20'000) + 1; };
                                cudaLaunchHostFunc(tutti::cuda_stream(), dawdle, nullptr);
                            }
                            cudaMemsetAsync(given[1].data, 0, length * sizeof(int), tutti::cuda_stream());
                        })
            .done();
    Vector<int> state(length);
    for (int round = 1, step = 1, sum = 0, last = 0; round <= 400; ++round) {
        advance(state, &step, &sum, &last);
        ASSERT_EQ(last, 1);
        kit.call({value(round % 100 == 0), Operand<int>(state).vector(length)});
        if (round % 200 == 0) {
            tutti::wait();
            EXPECT_EQ(ended, round / 100);
        } else if (round % 100 == 0) {
            EXPECT_THAT(values_of(state), Each(0));
        }
    }
    EXPECT_GT(tutti::stats().inline_calls, 700);
}

TEST_P(Launch, AVariantsCudaErrorOutlastsANestedCallAndAnAllocation) {
    if (target() != TUTTI_CUDA) {
        GTEST_SKIP() << "only CUDA keeps a last error";
    }
    Kit& inner = Kit::make("inner", {}).add_native("inner_cuda", TUTTI_CUDA, [](Arguments) {}).done();
    Kit& outer = Kit::make("outer", {})
                     .add_native("outer_cuda", TUTTI_CUDA,
                                 [&](Arguments) {
                                     EXPECT_NE(cudaSetDevice(-1), cudaSuccess);
                                     inner.call({});
                                     tutti_scratch(1);
                                 })
                     .done();
    EXPECT_THAT(error_from([&] { outer.call({}); }), HasSubstr("'outer_cuda' failed: CUDA: invalid device"));
}

TEST_P(Launch, AVariantMayRecoverFromANestedCallsCudaError) {
    if (target() != TUTTI_CUDA) {
        GTEST_SKIP() << "only CUDA keeps a last error";
    }
    Kit& failing = Kit::make("failing", {})
                       .add_native("failing_cuda", TUTTI_CUDA,
                                   [](Arguments) {
                                       EXPECT_NE(cudaSetDevice(-1), cudaSuccess);
                                       throw std::runtime_error("on purpose");
                                   })
                       .done();
    Kit& outer =
        Kit::make("outer", {})
            .add_native("outer_cuda", TUTTI_CUDA,
                        [&](Arguments) {
                            EXPECT_THAT(error_from([&] { failing.call({}); }), HasSubstr("on purpose"));
                        })
            .done();
    EXPECT_NO_THROW(outer.call({}));
}

TEST_P(Launch, AVariantsCudaErrorDoesNotStayOnItsCallersThread) {
    if (target() != TUTTI_CUDA) {
        GTEST_SKIP() << "only CUDA keeps a last error";
    }
    static bool fails = false;
    Kit& kit = Kit::make("careless", {parameter("state", TUTTI_READ), parameter("result", TUTTI_OVERWRITE)})
                   .add_native("careless_cuda", TUTTI_CUDA,
                               [](Arguments) {
                                   void* memory = nullptr;
                                   if (fails && cudaMalloc(&memory, std::size_t{1} << 50U) != cudaSuccess) {
                                       throw std::runtime_error("on purpose");
                                   }
                               })
                   .enqueues()
                   .done();
    const Vector<int> state(length, 7);
    for (const bool is_failing : {false, false, true}) {
        fails = is_failing;
        int result = 0;
        EXPECT_THAT(error_from([&] {
                        kit.call({Operand<const int>(state).vector(length), Operand<int>(&result).vector(1)});
                    }),
                    HasSubstr(fails ? "on purpose" : "no error"));
        EXPECT_EQ(cudaGetLastError(), cudaSuccess);
    }
}
#endif

TEST_P(Launch, ItsOwnOperandsAreNotEvictedForItsScratchMemory) {
    static std::size_t wanted_bytes = 0;
    Kit& kit = Kit::make("needy", {parameter("state", TUTTI_READWRITE), parameter("result", TUTTI_OVERWRITE)})
                   .add_native("needy_device", target(), [](Arguments) { tutti_scratch(wanted_bytes); })
                   .enqueues()
                   .done();
    Vector<int> state(length);
    Vector<int> other(2 * length);
    bump(1, 2 * length, 0, 1, other);
    for (const std::size_t bytes : {std::size_t{1}, std::size_t{1} << 50U}) {
        tutti::wait();
        tutti::reset_stats();
        wanted_bytes = bytes;
        int result = 0;
        EXPECT_THAT(error_from([&] {
                        kit.call({Operand<int>(state).vector(length), Operand<int>(&result).vector(1)});
                    }),
                    HasSubstr(bytes > 1 ? "no room" : "no error"));
    }
    EXPECT_EQ(tutti::stats().bytes_downloaded, 2 * length * sizeof(int));
}
