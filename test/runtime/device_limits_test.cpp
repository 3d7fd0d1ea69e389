// Devices that have less than a variant takes for granted.
#include "kit.hpp"

#ifdef TUTTI_HAS_OPENCL
#include <dlfcn.h>

#include <atomic>

#include "tutti/opencl.hpp"

using testing::HasSubstr;

namespace {

std::atomic<bool> hides_doubles = false;

class OpenClLimits : public TargetTest {
protected:
    void TearDown() override {
        TargetTest::TearDown();
        hides_doubles = false;
    }
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): it stands in for OpenCL's
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* needed) {
    static const auto real =
        reinterpret_cast<decltype(&clGetDeviceInfo)>(dlsym(RTLD_NEXT, "clGetDeviceInfo"));
    const cl_int status = real(device, name, size, value, needed);
    if (hides_doubles && name == CL_DEVICE_DOUBLE_FP_CONFIG && value != nullptr) {
        *static_cast<cl_device_fp_config*>(value) = 0;
    }
    return status;
}

INSTANTIATE_TEST_SUITE_P(On, OpenClLimits, testing::Values(TUTTI_OPENCL), name_of_target);

TEST_P(OpenClLimits, ADeviceWithoutDoublesIsSparedTheKernelsThatNeedThem) {
    hides_doubles = true;
    const Body nothing = [](Arguments) {};
    Kit& precise = Kit::make("precise", {})
                       .add("precise_cpu", TUTTI_CPU, nothing)
                       .add_native("precise_cl", target(), nothing)
                       .kernels("#error this requires cl_khr_fp64\nkernel void k(global double* x) {}")
                       .done();
    Kit& rough = Kit::make("rough", {})
                     .add_native("rough_cl", target(), nothing)
                     .kernels("kernel void double_all(global float* x) {}")
                     .done();
    Kit& mistyped = Kit::make("mistyped", {})
                        .add_native("mistyped_cl", target(), nothing)
                        .kernels("#error another fault\nkernel void k(global double* x) {}")
                        .done();
    EXPECT_THAT(tutti::variants("precise"), testing::ElementsAre("precise_cpu"));
    precise.call({});
    rough.call({});
    tutti::wait();
    EXPECT_EQ(tutti::stats().calls, (Calls{{"precise_cpu", 1}, {"rough_cl", 1}}));
    EXPECT_THAT(error_from([&] { mistyped.call({}); }), HasSubstr("another fault"));
    const tutti::OnlyVariant only("precise_cl");
    EXPECT_THAT(error_from([&] { precise.call({}); }), HasSubstr("precise_cl: its kernels use double"));
}

TEST_P(OpenClLimits, ADeviceHasNoMoreMemoryThanItsOwnThoughStarPUSetsNoLimit) {
    set_variable("STARPU_LIMIT_OPENCL_MEM", "0");
    const tutti::OnlyVariant only(on_target("iota"));
    // The call is refused before the array is looked at.
    int first = 0;
    EXPECT_THAT(error_from([&] { iota(std::int64_t{1} << 38U, 0, &first); }),
                HasSubstr("the operands need 1099511627776 bytes"));
}

TEST_P(OpenClLimits, AKernelsOwnLocalArraysCountAgainstTheDevices) {
    Kit& kit = Kit::make("roomy", {})
                   .add_native("roomy_cl", target(),
                               [](Arguments) {
                                   cl_ulong all = 0;
                                   ASSERT_EQ(clGetDeviceInfo(tutti_launch_device(), CL_DEVICE_LOCAL_MEM_SIZE,
                                                             sizeof all, &all, nullptr),
                                             CL_SUCCESS);
                                   tutti::opencl_launch("k", 1, 1, tutti::local<char>(all));
                               })
                   .kernels(R"(kernel void k(volatile local char* given) {
                                   volatile local char own[16384];
                                   own[get_local_id(0)] = given[0];
                               })")
                   .done();
    EXPECT_THAT(error_from([&] { kit.call({}); }), HasSubstr("bytes of local memory"));
}
#endif
