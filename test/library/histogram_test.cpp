#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <deque>
#include <limits>
#include <utility>
#include <vector>

#include "components.hpp"
#include "each_variant.hpp"

namespace {

using Counts = std::vector<unsigned>;
using Limits = std::numeric_limits<float>;

Counts counts_of(const std::vector<float>& x, float low, float high, int bins) {
    Counts counts(bins + 1, 77);
    histogram(static_cast<int>(x.size()), x, low, high, bins, counts);
    EXPECT_EQ(counts.back(), 77U);
    counts.pop_back();
    return counts;
}

/// For whole numbers, in exact arithmetic.
Counts reference(const std::vector<float>& x, int low, int high, int bins) {
    Counts counts(bins);
    for (const float value : x) {
        const auto whole = static_cast<std::int64_t>(value);
        if (whole >= low && whole < high && bins > 0) {
            ++counts[(whole - low) * bins / (high - low)];
        }
    }
    return counts;
}

class Histogram : public EachVariant {
protected:
    std::vector<float> whole_numbers(std::size_t n) {
        std::vector<float> x(n);
        std::ranges::generate(x, [this] { return static_cast<float>(random_() % 120'000) - 40'000; });
        return x;
    }
};

TEST_P(Histogram, CountsEverySize) {
    for (const int n : {0, 1, 65, 257, 4096, 4097, 16384, 16385, 100'003, 2'200'001}) {
        const std::vector<float> x = whole_numbers(n);
        for (const int bins : {0, 1, 7, 2048, 8192, 8193, 58'112, 65'536, 500'001}) {
            EXPECT_EQ(counts_of(x, -30'000, 70'001, bins), reference(x, -30'000, 70'001, bins))
                << n << " values in " << bins << " bins";
        }
    }
}

TEST_P(Histogram, PutsAnEdgeInTheBinAbove) {
    for (int width = 1; width < 110; ++width) {
        std::vector<float> x;
        for (int edge = 0; edge <= 10; ++edge) {
            x.push_back(static_cast<float>(edge * width));
            x.push_back(std::nextafter(x.back(), -1.0F));
        }
        EXPECT_EQ(counts_of(x, 0, static_cast<float>(10 * width), 10), Counts(10, 2)) << width;
    }
}

TEST_P(Histogram, TakesExtremeValuesAndBounds) {
    const float most = Limits::max();
    const float least = Limits::denorm_min();
    const std::vector<float> x{
        Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity(), most, -most, 0.0F, -0.0F, least, 3e38F};
    EXPECT_EQ(counts_of(x, -most, most, 4), (Counts{1, 0, 3, 1}));
    EXPECT_EQ(counts_of(x, 0, 2 * least, 4), (Counts{2, 0, 1, 0}));
    EXPECT_EQ(counts_of(x, -most, least, 2), (Counts{1, 2}));
    EXPECT_EQ(counts_of(std::vector(100'000, 1.5F), 0, 3, 3), (Counts{0, 100'000, 0}));
}

TEST_P(Histogram, RefusesBoundsThatHoldNoBins) {
    const std::vector<std::pair<float, float>> faults{
        {1, 1}, {2, 1}, {0, Limits::infinity()}, {Limits::quiet_NaN(), 1}};
    for (const auto& [low, high] : faults) {
        EXPECT_THROW(counts_of({1}, low, high, 4), tutti::Error);
    }
    EXPECT_EQ(counts_of({1}, 0, 2, 2), (Counts{0, 1}));
}

TEST_P(Histogram, TakesGrowingCallsWithoutWaiting) {
    std::deque<tutti::Vector<float>> inputs;
    std::deque<tutti::Vector<unsigned>> counts;
    for (const int n : {100, 9000, 70'000, 400'000, 20'000}) {
        histogram(n, inputs.emplace_back(whole_numbers(n)), 0, 50'000, n / 20,
                  counts.emplace_back(n / 20, 77));
    }
    for (std::size_t call = 0; call < inputs.size(); ++call) {
        EXPECT_EQ(on_host(counts[call]),
                  reference(on_host(inputs[call]), 0, 50'000, static_cast<int>(counts[call].size())));
    }
}

INSTANTIATE_TEST_SUITE_P(Library, Histogram,
                         testing::Values("histogram_cpu", "histogram_openmp", "histogram_cuda",
                                         "histogram_opencl"),
                         EachVariant::name);

}  // namespace
