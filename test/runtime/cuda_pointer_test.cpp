// Containers that adopt a program's device memory, and hand theirs out. The parameter says whether Tutti
// drives the GPU; if not, values must go through the host.
#include <unistd.h>

#include "kit.hpp"

using testing::HasSubstr;

using WithoutCuda = HostTest;

TEST_F(WithoutCuda, HostMemoryCannotBeAdoptedAsADevices) {
    std::array<int, 4> on_host{};
    EXPECT_THAT(error_from([&] { tutti::Vector<int>::adopt_cuda(on_host.data(), 4); }),
                HasSubstr(has_gpu() ? "not wholly in a GPU's memory" : "CUDA: "));
    const tutti::Vector<int> empty = tutti::Vector<int>::adopt_cuda(nullptr, 0);
    const auto view = empty.cuda_read();
    EXPECT_EQ(view.data(), nullptr);
}

#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>

namespace {

using testing::Each;
using testing::ElementsAre;

std::vector<int> download(const int* from, std::size_t count) {
    std::vector<int> values(count);
    EXPECT_EQ(cudaMemcpy(values.data(), from, count * sizeof(int), cudaMemcpyDeviceToHost), cudaSuccess);
    return values;
}

class CudaPointers : public RuntimeTest, public testing::WithParamInterface<bool> {
protected:
    void SetUp() override {
        RuntimeTest::SetUp();
        if (!has_gpu()) {
            GTEST_SKIP() << "no GPU";
        }
        set_variable("STARPU_NOPENCL", "0");
        set_variable("STARPU_NCUDA", is_driven() ? "1" : "0");
        set_variable("TUTTI_VARIANT", is_driven() ? "axpy_cuda,bump_cuda" : "axpy_cpu,bump_cpu");
        cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking);
    }

    void TearDown() override {
        RuntimeTest::TearDown();
        for (void* array : arrays_) {
            EXPECT_EQ(cudaFree(array), cudaSuccess);
        }
    }

    static bool is_driven() { return GetParam(); }

    int* device_array(const std::vector<int>& values) {
        void* array = nullptr;
        EXPECT_EQ(cudaMalloc(&array, values.size() * sizeof(int)), cudaSuccess);
        cudaMemcpy(array, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
        return static_cast<int*>(arrays_.emplace_back(array));
    }

    /// As a kernel of the program's would: late, and on a stream that nothing else waits for.
    void zero_later(int* on_device, std::size_t count) {
        cudaLaunchHostFunc(stream_, [](void*) { usleep(20'000); }, nullptr);
        cudaMemsetAsync(on_device, 0, count * sizeof(int), stream_);
    }

private:
    std::vector<void*> arrays_;
    cudaStream_t stream_ = nullptr;
};

}  // namespace

INSTANTIATE_TEST_SUITE_P(Cuda, CudaPointers, testing::Bool(),
                         [](const auto& instance) { return instance.param ? "driven" : "undriven"; });

TEST_P(CudaPointers, AdoptedMemoryIsUsedInPlace) {
    // With no measurement of the bus at hand, StarPU takes one, and would reset the device afterwards.
    set_variable("TUTTI_HOME", (home.path / "own").c_str());
    int* x = device_array({1, 2, 3});
    int* y = device_array({10, 20, 30});
    zero_later(y, 1);
    {
        const auto from = tutti::Vector<int>::adopt_cuda(x, 3);
        auto to = tutti::Vector<int>::adopt_cuda(y, 3);
        for (int call = 0; call < 50; ++call) {
            axpy(3, 2, from, to);
        }
    }
    EXPECT_THAT(download(y, 3), ElementsAre(100, 220, 330));
    EXPECT_EQ(tutti::stats().uploads + tutti::stats().downloads, 0);
}

TEST_P(CudaPointers, AdoptedMemoryGetsWhatTheHostWroteToAnyPart) {
    int* y = device_array({1, 2, 3, 4});
    {
        auto all = tutti::Vector<int>::adopt_cuda(y, 4);
        EXPECT_EQ(all[3], 4);
        iota(2, 7, all.slice(0, 2));
        all[3] = 40;
        {
            const auto part = all.slice(1, 3).cuda_read();
            EXPECT_EQ(part.data(), y + 1);
            EXPECT_THAT(download(y, 4), ElementsAre(7, 8, 3, 40));
        }
        bump(1, 4, 0, 1, all);
        tutti::shutdown();
        all[0] = 0;
        EXPECT_THAT(error_from([&] { all.resize(5); }), HasSubstr("does not own"));
        EXPECT_THAT(error_from([&] { tutti::Scalar<int>::adopt_cuda(y + 3); }), HasSubstr("adopted already"));
    }
    EXPECT_THAT(download(y, 4), ElementsAre(0, 9, 4, 41));
    EXPECT_EQ(tutti::Scalar<int>::adopt_cuda(y + 3).get(), 41);
}

TEST_P(CudaPointers, AnAdoptedMatrixKeepsItsPadding) {
    int* m = device_array({1, 2, -1, 3, 4, -1});
    {
        auto matrix = tutti::Matrix<int>::adopt_cuda(m, 2, 2, 3);
        bump(2, 2, 0, 10, matrix);
        matrix(1, 0) = 0;
        bump(2, 2, 0, 10, matrix);
        const auto view = matrix.cuda_read();
        EXPECT_EQ(view.row_stride(), 3);
    }
    EXPECT_THAT(download(m, 6), ElementsAre(21, 22, -1, 10, 24, -1));
}

TEST_P(CudaPointers, AViewSeesEarlierCallsAndLaterOnesSeeItsWrites) {
    const tutti::Vector<int> x(1000, 1);
    tutti::Vector<int> y(1000, 5);
    for (int round = 0; round < 5; ++round) {
        axpy(1000, 3, x, y);
        const auto view = y.cuda_write();
        EXPECT_THAT(download(view.data(), view.size()), Each(round == 0 ? 8 : 3));
        zero_later(view.data(), view.size());
    }
    EXPECT_EQ(tutti::stats().uploads, is_driven() ? 2 : 0);
    EXPECT_EQ(tutti::stats().downloads, 0);
    EXPECT_THAT(values_of(y), Each(0));
}

TEST_P(CudaPointers, ATileIsHandedOutWithItsOwnStride) {
    tutti::Matrix<int> matrix = {{1, 2, 3}, {4, 5, 6}};
    for (const int bumps : {0, 1}) {
        if (bumps > 0) {
            bump(2, 3, 0, 1, matrix);
        }
        const auto view = matrix.tile(0, 1, 2, 2).cuda_write();
        EXPECT_THAT(download(view.data() + view.row_stride(), 2),
                    ElementsAre(5 * (1 - bumps) + bumps, 6 + bumps));
        zero_later(view.data() + view.row_stride(), 1);
    }
    EXPECT_EQ(matrix, (tutti::Matrix<int>{{2, 3, 4}, {5, 0, 7}}));
}

TEST_P(CudaPointers, WhatWouldGoStaleIsRefused) {
    tutti::Vector<int> x(4, 1);
    tutti::Vector<int> y(4, 2);
    {
        const auto reading = x.cuda_read();
        axpy(4, 1, x, y);
        EXPECT_EQ(x[0], 1);
        EXPECT_THAT(error_from([&] { x[0] = 2; }), HasSubstr("end the view first"));
        EXPECT_THAT(error_from([&] { axpy(4, 1, y, x); }), HasSubstr("end the view first"));
        const auto writing = y.cuda_write();
        EXPECT_THAT(error_from([&] { y.read(); }), HasSubstr("end the view first"));
        EXPECT_THAT(error_from([&] { y.cuda_read(); }), HasSubstr("end the view first"));
        if (is_driven()) {
            EXPECT_THAT(error_from(tutti::shutdown), HasSubstr("end the view first"));
        }
    }
    const auto on_host = y.read();
    EXPECT_THAT(error_from([&] { y.cuda_write(); }), HasSubstr("end the view first"));
    EXPECT_EQ(on_host[3], 3);
}

TEST_P(CudaPointers, AFailedCallIsThrownInPlaceOfAView) {
    Kit& kit = Kit::make("spoil", {parameter("y", TUTTI_READWRITE)})
                   .add("spoil_cpu", TUTTI_CPU, [](Arguments) { tutti_fail("on purpose"); })
                   .done();
    tutti::Vector<int> y(4);
    kit.call({tutti::Operand<int>(y).vector(4)});
    EXPECT_THAT(error_from([&] { y.cuda_read(); }), HasSubstr("on purpose"));
    y.fill(1);
    EXPECT_THAT(values_of(y), Each(1));
}
#endif
