// Operands that are too large for a device, or for 32 bits.
#include <sys/mman.h>
#include <unistd.h>
#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>
#endif
#ifdef TUTTI_HAS_OPENCL
#include <CL/cl.h>
#endif

#include <numeric>
#include <thread>

#include "gate.hpp"

using testing::HasSubstr;
using tutti::Vector;

namespace {

constexpr std::int64_t megabyte_of_ints = 1 << 18;

class SmallDevice : public TargetTest {
protected:
    void SetUp() override {
        TargetTest::SetUp();
        set_variable("STARPU_LIMIT_CUDA_MEM", "48");
        set_variable("STARPU_LIMIT_OPENCL_MEM", "48");
    }
};

/// Adds one to the last byte of its operand, and to no other.
void bump_last_byte(tutti_target target, const tutti_argument& operand) {
    const auto last = static_cast<std::size_t>(operand.rows * operand.cols - 1);
    char byte = 0;
    if (target == TUTTI_CUDA) {
#ifdef TUTTI_HAS_CUDA
        ASSERT_EQ(cudaMemcpy(&byte, elements<char>(operand) + last, 1, cudaMemcpyDeviceToHost), cudaSuccess);
        ASSERT_EQ(cudaMemset(elements<char>(operand) + last, byte + 1, 1), cudaSuccess);
#endif
    } else if (target == TUTTI_OPENCL) {
#ifdef TUTTI_HAS_OPENCL
        auto* buffer = static_cast<cl_mem>(operand.data);
        ASSERT_EQ(
            clEnqueueReadBuffer(tutti::opencl_queue(), buffer, CL_TRUE, last, 1, &byte, 0, nullptr, nullptr),
            0);
        ++byte;
        ASSERT_EQ(
            clEnqueueWriteBuffer(tutti::opencl_queue(), buffer, CL_TRUE, last, 1, &byte, 0, nullptr, nullptr),
            0);
#endif
    } else {
        byte = elements<char>(operand)[last];
        elements<char>(operand)[last] = ++byte;
    }
}

}  // namespace

using Huge = TargetTest;
ON_EVERY_DEVICE(SmallDevice);
INSTANTIATE_TEST_SUITE_P(On, Huge, testing::Values(TUTTI_CPU, TUTTI_CUDA, TUTTI_OPENCL), name_of_target);

TEST_P(SmallDevice, LeavesToTheHostACallThatDoesNotFit) {
    constexpr std::int64_t n = 30 * megabyte_of_ints;
    const Vector<int> x(n, 1);
    Vector<int> y(n, 1);
    {
        const tutti::OnlyVariant only(on_target("bump"));
        bump(1, n, 0, 1, y);
    }
    axpy(n, 1, x, y);
    EXPECT_EQ(y.back(), 3);
    EXPECT_EQ(tutti::stats().calls.count(on_target("axpy")), 0);
    const tutti::OnlyVariant only(on_target("axpy"));
    EXPECT_THAT(
        error_from([&] { axpy(n, 1, x, y); }),
        testing::AllOf(HasSubstr("the operands need 62914560 bytes"), HasSubstr("has 50331648 bytes free")));
}

TEST_P(SmallDevice, EvictsWhatItHasNoRoomFor) {
    constexpr std::int64_t n = 10 * megabyte_of_ints;
    const tutti::OnlyVariant only(on_target("axpy"));
    std::vector<Vector<int>> ring(8, Vector<int>(n, 1));
    std::vector<int> expected(ring.size(), 1);
    for (std::size_t call = 0; call < 3 * ring.size(); ++call) {
        axpy(n, 1, ring[call % ring.size()], ring[(call + 1) % ring.size()]);
        expected[(call + 1) % ring.size()] += expected[call % ring.size()];
    }
    tutti::wait();
    EXPECT_GT(tutti::stats().downloads, 0);
    for (std::size_t index = 0; index < ring.size(); ++index) {
        EXPECT_EQ(std::ranges::count(values_of(ring[index]), expected[index]), n);
    }
}

TEST_P(SmallDevice, MayStayFullForLongerThanAnAllocationIsWaitedFor) {
    constexpr std::int64_t n = 10 * megabyte_of_ints;
    const tutti::OnlyVariant only(on_target("axpy"));
    // Buffers that were only read are the ones that StarPU hands on.
    const std::vector<Vector<int>> inputs(6, Vector<int>(n, 1));
    Vector<int> sum(n);
    for (const int pause : {0, 11}) {
        std::this_thread::sleep_for(std::chrono::seconds(pause));
        for (const Vector<int>& input : inputs) {
            axpy(n, 1, input, sum);
        }
        tutti::wait();
    }
    EXPECT_EQ(sum.back(), 12);
}

TEST_P(SmallDevice, IsNotSentTheOperandsOfACancelledCall) {
    constexpr std::int64_t n = 60 * megabyte_of_ints;
    Gate gate;
    Kit& faulty = Kit::make("faulty", {parameter("x", TUTTI_READWRITE)})
                      .add("faulty_cpu", TUTTI_CPU,
                           [&](Arguments) {
                               gate.pass();
                               tutti_fail("out of tune");
                           })
                      .done();
    Kit& sum = Kit::make("sum", {parameter("x", TUTTI_READ), parameter("total", TUTTI_OVERWRITE)})
                   .add("sum_cpu", TUTTI_CPU, [](Arguments) {})
                   .done();
    const tutti::OnlyVariant only(on_target("iota"));
    Vector<int> x(n);
    Vector<int> total(1);
    iota(1, 0, total);
    tutti::wait();
    faulty.call({tutti::Operand<int>(x).vector(n)});
    sum.call({tutti::Operand<int>(x).vector(n), tutti::Operand<int>(total).vector(1)});
    gate.open();
    EXPECT_THAT(error_from(tutti::wait), HasSubstr("out of tune"));
    iota(1, 5, total);
    EXPECT_EQ(total[0], 5);
}

TEST_P(Huge, OperandsOfOverFourGibiElementsArriveWhole) {
    constexpr std::int64_t side = (1 << 16) + 1;
    constexpr std::int64_t count = side * side;
    if (is_device() && sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) < 4 * count) {
        GTEST_SKIP() << "too little memory";
    }
    // Pages that nobody touches cost nothing.
    void* memory =
        mmap(nullptr, count, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    ASSERT_NE(memory, MAP_FAILED);
    madvise(memory, count, MADV_HUGEPAGE);
    auto* bytes = static_cast<char*>(memory);
    bytes[count - 1] = 40;
    Kit& kit =
        Kit::make("last", {parameter("bytes", TUTTI_READWRITE)})
            .add_native("last_byte", target(), [](Arguments given) { bump_last_byte(target(), given[0]); })
            .done();
    const std::string refusal = error_from([&] {
        auto matrix = tutti::Matrix<char>::adopt(bytes, side, side);
        kit.call({tutti::Operand<char>(matrix).vector(count)});
        kit.call({tutti::Operand<char>(matrix).matrix(side, side, 0)});
        tutti::wait();
    });
    const char last = bytes[count - 1];
    munmap(memory, count);
    if (refusal.find("bytes free") != std::string::npos) {
        GTEST_SKIP() << refusal;
    }
    EXPECT_EQ(refusal, "no error");
    EXPECT_EQ(last, 42);
    EXPECT_EQ(tutti::stats().bytes_downloaded, is_device() ? count : 0);
}

TEST_P(Huge, RowsThatAreGibibytesApartArriveInPlace) {
    constexpr std::int64_t stride = (std::int64_t{1} << 30U) + 3;
    constexpr std::size_t bytes = 3 * stride * sizeof(int);
    void* memory =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    ASSERT_NE(memory, MAP_FAILED);
    int* cells = static_cast<int*>(memory);
    for (int row = 0; row < 3; ++row) {
        cells[row * stride + 1] = 10 * row;
    }
    const tutti::OnlyVariant only(on_target("bump"));
    bump(3, 2, stride, 5, cells);
    for (int row = 0; row < 3; ++row) {
        EXPECT_THAT(std::vector(cells + row * stride, cells + row * stride + 3),
                    testing::ElementsAre(5, 10 * row + 5, 0));
    }
    munmap(memory, bytes);
}

#ifdef TUTTI_HAS_CUDA
using Pinning = ForcedTest;
INSTANTIATE_TEST_SUITE_P(On, Pinning, testing::Values(TUTTI_CUDA), name_of_target);

TEST_P(Pinning, FollowsUseAndOutlastsTheContainer) {
    const auto is_pinned = [](const Vector<int>& container) {
        const auto view = container.read();
        cudaPointerAttributes attributes{};
        EXPECT_EQ(cudaPointerGetAttributes(&attributes, view.data()), cudaSuccess);
        return attributes.type == cudaMemoryTypeHost;
    };
    {
        Vector<int> v(megabyte_of_ints);
        for (int round = 0; round < 2; ++round) {
            EXPECT_FALSE(is_pinned(v));
            bump(1, megabyte_of_ints, 0, 1, v);
            v[0] += 10;
        }
        EXPECT_TRUE(is_pinned(v));
        EXPECT_EQ(v[0], 22);
    }
    const Vector<int> next(megabyte_of_ints);
    EXPECT_TRUE(is_pinned(next));
    EXPECT_EQ(next[0], 0);
}
#endif

TEST_P(SmallDevice, SendsOtherOperandsHomeForAVariantThatNeedsTheRoom) {
    Kit& kit =
        Kit::make("greedy", {parameter("y", TUTTI_READWRITE)})
            .add_native("greedy_device", target(), [](Arguments) { tutti_scratch(std::size_t{100} << 20U); })
            .done();
    Vector<int> other(megabyte_of_ints, 1);
    Vector<int> y(4);
    const tutti::OnlyVariant only(on_target("bump"));
    bump(1, megabyte_of_ints, 0, 1, other);
    tutti::wait();
    kit.call({tutti::Operand<int>(y).vector(4)});
    EXPECT_THAT(error_from(tutti::wait), HasSubstr("it asks for 104857600 bytes of memory"));
    EXPECT_EQ(tutti::stats().bytes_downloaded, megabyte_of_ints * sizeof(int));
    bump(1, megabyte_of_ints, 0, 1, other);
    EXPECT_THAT(values_of(other), testing::Each(3));
}

#ifdef TUTTI_HAS_CUDA
TEST_F(RuntimeTest, ScratchOnAFullCudaDeviceTakesTheRoomOfContainers) {
    if (!has_gpu() || std::getenv("TUTTI_TESTS_OWN_THE_GPU") == nullptr) {
        GTEST_SKIP() << "it fills a GPU, so it needs TUTTI_TESTS_OWN_THE_GPU=1 and no other test beside it";
    }
    static constexpr std::size_t bytes = std::size_t{512} << 20U;
    Kit& kit = Kit::make("needy", {})
                   .add_native("needy_cuda", TUTTI_CUDA, [](Arguments) { tutti_scratch(bytes); })
                   .done();
    Vector<int> other(bytes / sizeof(int), 1);
    const tutti::OnlyVariant only("iota_cuda");
    iota(4, 0, other);
    tutti::wait();
    {
        const auto whole = other.cuda_write();
    }
    std::size_t free_bytes = 0;
    std::size_t total_bytes = 0;
    void* rest = nullptr;
    cudaMemGetInfo(&free_bytes, &total_bytes);
    ASSERT_EQ(cudaMalloc(&rest, free_bytes - bytes / 2), cudaSuccess);
    EXPECT_EQ(error_from([&] { kit.call({}); }), "no error");
    cudaFree(rest);
    EXPECT_EQ(other[3] + other.back(), 4);
}
#endif

using Large = ForcedTest;
ON_EVERY_DEVICE(Large);

TEST_P(Large, ArraysOfAwkwardSizesCrossWhole) {
    for (const std::int64_t n : {megabyte_of_ints - 1, megabyte_of_ints, megabyte_of_ints + 1,
                                 5 * megabyte_of_ints / 2, 9 * megabyte_of_ints + 77}) {
        std::vector<int> x(n + 2);
        std::iota(x.begin(), x.end(), 0);
        std::vector<int> y = x;
        axpy(n, 2, &x[1], &y[1]);
        std::for_each_n(&x[1], n, [](int& one) { one *= 3; });
        ASSERT_TRUE(x == y) << n;
    }
}
