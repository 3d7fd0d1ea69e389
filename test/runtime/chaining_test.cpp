// CUDA variants that are left running while the next are enqueued.
#include "kit.hpp"

#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>

#include <thread>

using tutti::Vector;

namespace {

constexpr std::int64_t length = 16;
constexpr int one_in_each_byte = 0x01010101;

void dawdle(void* /*nothing*/) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
}

/// Sets every byte. The models cannot tell the rare slow call from the others.
void set_bytes(Arguments given) {
    if (*elements<bool>(given[1])) {
        EXPECT_EQ(cudaLaunchHostFunc(tutti::cuda_stream(), dawdle, nullptr), cudaSuccess);
    }
    EXPECT_EQ(
        cudaMemsetAsync(given[2].data, *elements<int>(given[0]), length * sizeof(int), tutti::cuda_stream()),
        cudaSuccess);
}

}  // namespace

using Chaining = TargetTest;
INSTANTIATE_TEST_SUITE_P(On, Chaining, testing::Values(TUTTI_CUDA), name_of_target);

TEST_P(Chaining, ShortCallsAreWaitedForThoughOneIsSlowerThanPredicted) {
    Kit& kit = Kit::make("set_bytes", {parameter("byte", TUTTI_VALUE), parameter("is_slow", TUTTI_VALUE),
                                       parameter("y", TUTTI_OVERWRITE)})
                   .add_native("set_bytes_cuda", TUTTI_CUDA, set_bytes)
                   .done();
    const tutti::OnlyVariant on_host("axpy_cpu");
    std::vector<Vector<int>> targets(7, Vector<int>(length));
    for (int round = 1; round <= 40; ++round) {
        // Enough for the ring of events to go round, with the slow call at a changing distance from the end.
        constexpr int calls = 1000;
        const int slow = calls - 1 - round % 7;
        for (int call = 0; call < calls; ++call) {
            const int byte = call < slow ? 0 : round;
            const bool is_slow = call == slow;
            kit.call({value(byte), value(is_slow), tutti::Operand<int>(targets[call % 7]).vector(length)});
        }
        Vector<int> copy(length);
        if (round % 2 == 0) {
            axpy(length, 1, targets[slow % 7], copy);
        }
        ASSERT_THAT(values_of(round % 2 == 0 ? copy : targets[slow % 7]),
                    testing::Each(round * one_in_each_byte));
    }
}
#endif
