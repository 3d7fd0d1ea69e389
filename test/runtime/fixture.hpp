// What gives a test a runtime of its own, with one kind of device.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <string>

#include "../../runtime/support/temporary_environment.hpp"
#include "scratch_folder.hpp"
#include "tutti/tutti.h"

const char* suffix_of(tutti_target target);
bool has_gpu();

/// The message of the tutti::Error that `action` throws, or "no error".
std::string error_from(const std::function<void()>& action);

/// Gives each test a runtime that has not started, an empty store and its own environment.
class RuntimeTest : public testing::Test {
protected:
    void SetUp() override;
    void TearDown() override;

    /// A null value removes the variable.
    void set_variable(const char* name, const char* text) { environment_.set(name, text); }
    std::filesystem::path models() const { return home.path / "models"; }

    ScratchFolder home;

private:
    tutti::runtime::TemporaryEnvironment environment_;
};

/// Starts no device.
class HostTest : public RuntimeTest {
protected:
    void SetUp() override {
        RuntimeTest::SetUp();
        set_variable("STARPU_NCUDA", "0");
        set_variable("STARPU_NOPENCL", "0");
    }
};

/// Skips the test where its target has no device.
class TargetTest : public RuntimeTest, public testing::WithParamInterface<tutti_target> {
protected:
    void SetUp() override;

    static tutti_target target() { return GetParam(); }
    static bool is_device() { return target() == TUTTI_CUDA || target() == TUTTI_OPENCL; }
    static std::string on_target(const std::string& interface) { return interface + suffix_of(target()); }
};

std::string name_of_target(const testing::TestParamInfo<tutti_target>& info);

#define ON_EVERY_TARGET(suite)                                                                              \
    INSTANTIATE_TEST_SUITE_P(On, suite, testing::Values(TUTTI_CPU, TUTTI_OPENMP, TUTTI_CUDA, TUTTI_OPENCL), \
                             name_of_target)
#define ON_EVERY_DEVICE(suite) \
    INSTANTIATE_TEST_SUITE_P(On, suite, testing::Values(TUTTI_CUDA, TUTTI_OPENCL), name_of_target)
