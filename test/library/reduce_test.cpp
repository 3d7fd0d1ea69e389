#include <gtest/gtest.h>

#include <cmath>
#include <deque>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include "components.hpp"
#include "each_variant.hpp"

namespace {

double sum_of(const std::vector<double>& x) {
    double sum = 77;
    ::reduce(static_cast<int>(x.size()), x, &sum);
    return sum;
}

double reference(const std::vector<double>& x) {
    return static_cast<double>(std::accumulate(x.begin(), x.end(), 0.0L));
}

using Reduce = EachVariant;

TEST_P(Reduce, AddsEverySize) {
    for (const int n : {1, 16, 256, 1024, 2048, 4096, 16384, 100'000}) {
        for (const int step : {-1, 0, 1}) {
            const std::vector<double> x = eighths(n + step);
            EXPECT_EQ(sum_of(x), reference(x)) << x.size() << " elements";
        }
    }
    const std::vector<double> x = eighths(4'200'001);
    EXPECT_EQ(sum_of(x), reference(x));
}

TEST_P(Reduce, PassesOnInfinityAndNan) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    for (const int n : {3, 50'001}) {
        std::vector<double> x = eighths(n);
        x.back() = infinity;
        EXPECT_EQ(sum_of(x), infinity);
        x.front() = -infinity;
        EXPECT_TRUE(std::isnan(sum_of(x)));
    }
}

TEST_P(Reduce, RoundsLittleAndAlike) {
    std::vector<double> x(200'003);
    std::ranges::generate(x, [this] { return std::uniform_real_distribution(0.0, 1.0)(random_); });
    const double first = sum_of(x);
    EXPECT_NEAR(first, reference(x), 1e-13 * first);
    // The size of an OpenMP team may change between calls.
    for (int call = 0; call < 3 && GetParam() != "reduce_openmp"; ++call) {
        EXPECT_EQ(sum_of(x), first);
    }
}

TEST_P(Reduce, TakesGrowingCallsWithoutWaiting) {
    std::deque<tutti::Vector<double>> inputs;
    std::deque<tutti::Vector<double>> sums;
    for (const int n : {10, 9000, 70'000, 900'000, 20'000}) {
        ::reduce(n, inputs.emplace_back(eighths(n)), sums.emplace_back(1));
    }
    for (std::size_t call = 0; call < inputs.size(); ++call) {
        EXPECT_EQ(on_host(sums[call])[0], reference(on_host(inputs[call])));
    }
}

INSTANTIATE_TEST_SUITE_P(Library, Reduce,
                         testing::Values("reduce_cpu", "reduce_openmp", "reduce_cuda", "reduce_opencl"),
                         EachVariant::name);

}  // namespace
