#include "probe/cpu/steps.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include "probe/cpu/memory.hpp"

namespace tutti::runtime::cpu {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::size_t l1_bytes = 48 * kibibyte;
constexpr std::size_t l2_bytes = 1280 * kibibyte;
constexpr std::size_t l3_bytes = 32 * mebibyte;

template <class Latency>
Curve curve_of(Latency latency) {
    Curve curve;
    for (std::size_t bytes = 4 * kibibyte; bytes <= 512 * mebibyte; bytes += std::bit_floor(bytes) / 4) {
        curve.push_back({bytes, latency(bytes)});
    }
    return curve;
}

double sharp(std::size_t bytes) {
    return bytes <= l1_bytes ? 1.2 : bytes <= l2_bytes ? 4 : bytes <= l3_bytes ? 20 : 100;
}

TEST(Steps, AreFoundOnACleanCurve) {
    EXPECT_THAT(cache_steps(curve_of(sharp)), ElementsAre(l1_bytes, l2_bytes, l3_bytes));
}

TEST(Steps, AreFoundInNoiseAndSpikes) {
    for (unsigned seed = 0; seed < 200; ++seed) {
        std::mt19937 random(seed);
        const Curve curve = curve_of([&](std::size_t bytes) {
            // A spike at the very edge of a cache cannot be told from a smaller cache.
            const bool is_spike = random() % 10 == 0 && sharp(2 * bytes) == sharp(bytes);
            return sharp(bytes) * std::uniform_real_distribution(0.9, 1.1)(random) * (is_spike ? 5 : 1);
        });
        EXPECT_THAT(cache_steps(curve), ElementsAre(l1_bytes, l2_bytes, l3_bytes)) << "seed " << seed;
    }
}

TEST(Steps, AreNearTheSizesWhereCachesEvictAtRandom) {
    const std::vector<std::size_t> steps = cache_steps(curve_of([](std::size_t bytes) {
        const auto misses = [&](std::size_t size) {
            return std::max(1 - static_cast<double>(size) / static_cast<double>(bytes), 0.0);
        };
        return 1.2 + 2.8 * misses(l1_bytes) + 16 * misses(l2_bytes) + 80 * misses(l3_bytes);
    }));
    const auto near = [](std::size_t bytes) {
        return testing::AllOf(testing::Ge(bytes), testing::Le(bytes * 3 / 2));
    };
    EXPECT_THAT(steps, ElementsAre(near(l1_bytes), near(l2_bytes), near(l3_bytes)));
}

TEST(Steps, LeaveOutThoseOfTheTlb) {
    const Curve curve = curve_of([](std::size_t bytes) {
        return sharp(bytes) + (bytes > 256 * kibibyte ? 2 : 0) + (bytes > 8 * mebibyte ? 12 : 0) +
               (bytes > 128 * mebibyte ? 60 : 0);
    });
    EXPECT_THAT(cache_steps(curve), ElementsAre(l1_bytes, l2_bytes, l3_bytes));
}

TEST(Steps, LeaveOutEvenALargeOneThatAChaseByPageShowsToo) {
    const auto walk = [](std::size_t bytes) { return bytes > 8 * mebibyte ? 50 : 0; };
    const Curve curve = curve_of([&](std::size_t bytes) { return sharp(bytes) + walk(bytes); });
    for (const double overestimate : {1.0, 1.3}) {
        Curve by_page =
            curve_of([&](std::size_t bytes) { return sharp(bytes / 64) + overestimate * walk(bytes); });
        std::erase_if(by_page,
                      [](Point point) { return point.bytes < 4 * mebibyte || point.bytes > 64 * mebibyte; });
        EXPECT_THAT(cache_steps(without_translation(curve, by_page, 64)),
                    ElementsAre(l1_bytes, l2_bytes, l3_bytes));
    }
    EXPECT_THAT(cache_steps(without_translation(curve, {}, 64)), testing::Contains(8 * mebibyte));
}

TEST(Steps, AreOneForACacheWithAShelfBeforeMemory) {
    // Nested page tables raise such a shelf, and so do other machines' claims on the cache.
    for (const double shelf : {30.0, 45.0}) {
        const Curve curve = curve_of([&](std::size_t bytes) {
            return bytes > 8 * mebibyte && bytes <= l3_bytes ? shelf : sharp(bytes);
        });
        EXPECT_THAT(cache_steps(curve), ElementsAre(l1_bytes, l2_bytes, l3_bytes)) << shelf;
    }
}

TEST(Steps, AreNotMadeUp) {
    EXPECT_THAT(cache_steps({}), IsEmpty());
    EXPECT_THAT(cache_steps({{4096, 1}}), IsEmpty());
    EXPECT_THAT(cache_steps(curve_of([](std::size_t /*bytes*/) { return 5.0; })), IsEmpty());
    EXPECT_THAT(
        cache_steps(curve_of([](std::size_t bytes) { return std::cbrt(static_cast<double>(bytes)); })),
        IsEmpty());
    Curve spoilt_at_the_end = curve_of([](std::size_t /*bytes*/) { return 5.0; });
    spoilt_at_the_end.back().latency = 50;
    EXPECT_THAT(cache_steps(spoilt_at_the_end), IsEmpty());
}

TEST(Steps, GiveTheLineSize) {
    EXPECT_EQ(line_step({{8, 2.9}, {16, 5}, {32, 2.9}, {64, 3.7}, {128, 3.8}, {256, 3.7}}), 64);
    EXPECT_EQ(line_step({{32, 3}, {64, 3.1}, {128, 5}, {256, 5}}), 128);
    EXPECT_EQ(line_step({{32, 3}, {64, 3.1}, {128, 3.2}}), std::nullopt);
    EXPECT_EQ(line_step({}), std::nullopt);
}

}  // namespace
}  // namespace tutti::runtime::cpu
