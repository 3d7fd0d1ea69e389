#include "fixture.hpp"

#include <unistd.h>
#ifdef TUTTI_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

#include <array>

bool has_gpu() {
#ifdef TUTTI_HAS_CUDA
    int count = 0;
    return cudaGetDeviceCount(&count) == cudaSuccess && count > 0;
#else
    return false;
#endif
}

const char* suffix_of(tutti_target target) {
    return std::array{"_cpu", "_openmp", "_cuda", "_opencl"}.at(target);
}

std::string name_of_target(const testing::TestParamInfo<tutti_target>& info) {
    return suffix_of(info.param) + 1;
}

std::string error_from(const std::function<void()>& action) {
    try {
        action();
    } catch (const tutti::Error& error) {
        return error.what();
    }
    return "no error";
}

void RuntimeTest::SetUp() {
    // Tests share StarPU's measurement of the buses, which takes longer than most of them.
    const auto shared =
        std::filesystem::temp_directory_path() / ("tutti-test-cache-" + std::to_string(getuid()));
    std::filesystem::create_directory(shared);
    std::filesystem::create_directory_symlink(shared, home.path / "cache");
    set_variable("TUTTI_HOME", home.path.c_str());
    set_variable("STARPU_OPENCL_ON_CPUS", "1");
    set_variable("STARPU_NCUDA", has_gpu() ? "1" : "0");
    set_variable("STARPU_NOPENCL", nullptr);
    for (const char* name : {"TUTTI_VARIANT", "TUTTI_LEARN", "TUTTI_REPRODUCIBLE", "TUTTI_SCHED",
                             "TUTTI_EXPLAIN", "TUTTI_TRACE", "STARPU_NCPU", "OMP_NUM_THREADS"}) {
        set_variable(name, nullptr);
    }
    tutti::reset_stats();
}

void RuntimeTest::TearDown() {
    EXPECT_EQ(error_from(tutti::shutdown), "no error");
}

void TargetTest::SetUp() {
    RuntimeTest::SetUp();
    if (target() == TUTTI_CUDA && !has_gpu()) {
        GTEST_SKIP() << "no GPU";
    }
#ifndef TUTTI_HAS_OPENCL
    if (target() == TUTTI_OPENCL) {
        GTEST_SKIP() << "this build of StarPU has no OpenCL";
    }
#endif
    // Each device takes a while to start.
    if (target() != TUTTI_CUDA) {
        set_variable("STARPU_NCUDA", "0");
    }
    // Tests count copies, which a second device would add to.
    set_variable("STARPU_NOPENCL", target() == TUTTI_OPENCL ? "1" : "0");
}
