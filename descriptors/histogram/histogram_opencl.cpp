#include <cstddef>

#include "../common/opencl.hpp"
#include "binning.hpp"
#include "slices.hpp"

void histogram_opencl(int n, const float* x, float low, float high, int bins, unsigned* counts) {
    using namespace tutti::library;
    // GROUP and EACH in histogram_slices.cl.
    constexpr std::size_t group = 256;
    constexpr std::size_t each = 8;
    constexpr std::size_t most_bins = 8192;  // OpenCL promises 32 KiB of local memory
    constexpr std::size_t most_groups = 1024;

    const Binning binning = binning_of(low, high, bins);
    if (bins == 0) {
        return;
    }
    const Slices slices = slices_for(n, bins, most_bins, group * each, most_groups);
    if (slices.needs_zeros()) {
        const cl_uint zero = 0;
        check_opencl(clEnqueueFillBuffer(tutti::opencl_queue(), reinterpret_cast<cl_mem>(counts), &zero,
                                         sizeof zero, 0, sizeof zero * bins, 0, nullptr, nullptr),
                     "clEnqueueFillBuffer");
    }
    if (slices.count == 0) {
        enqueue("histogram_directly", line_of(slices.groups, group), n, x, binning.low, binning.high,
                binning.scale, bins, counts);
    } else {
        enqueue("histogram_slices", {{slices.groups, slices.count}, {group, 1}}, n, x, binning.low,
                binning.high, binning.scale, bins, slices.bins, tutti::local<cl_uint>(slices.bins), counts);
    }
}
