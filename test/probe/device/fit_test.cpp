#include "probe/device/fit.hpp"

#include <gtest/gtest.h>

#include <vector>

namespace tutti::runtime::devices {
namespace {

/// From 256 B to 256 MiB. Each time is off by the share `noise`, up and down in turn.
std::vector<TimedCopy> copies_over(Link link, double noise = 0) {
    std::vector<TimedCopy> copies;
    for (unsigned power = 8; power <= 28; power += 2, noise = -noise) {
        const double bytes = 1U << power;
        copies.push_back({bytes, (link.latency + bytes / link.bytes_per_second) * (1 + noise)});
    }
    return copies;
}

Link fitted(const std::vector<TimedCopy>& copies) {
    return fit_link(copies).value_or(Link{-1, -1});
}

TEST(LinkFit, RecoversAnExactLine) {
    const Link link = fitted(copies_over({8 * microsecond, 12e9}));
    EXPECT_NEAR(link.latency / microsecond, 8, 1e-6);
    EXPECT_NEAR(link.bytes_per_second / 1e9, 12, 1e-6);
}

TEST(LinkFit, KeepsTheLatencyThoughTheLargestCopysNoiseExceedsIt) {
    const Link link = fitted(copies_over({8 * microsecond, 12e9}, 0.05));
    EXPECT_NEAR(link.latency / microsecond, 8, 0.4);
    EXPECT_NEAR(link.bytes_per_second / 1e9, 12, 0.6);
}

TEST(LinkFit, GivesNoLatencyBelowZero) {
    const Link link = fitted({{1000, 0.9}, {2000, 2}, {4000, 4.2}});
    EXPECT_EQ(link.latency, 0);
    EXPECT_NEAR(link.bytes_per_second, 1000, 50);
}

TEST(LinkFit, GivesNothingWithoutTwoSizesOrWithoutGrowth) {
    EXPECT_FALSE(fit_link({}));
    EXPECT_FALSE(fit_link(std::vector<TimedCopy>{{1000, 1}, {1000, 2}}));
    EXPECT_FALSE(fit_link(std::vector<TimedCopy>{{1000, 2}, {2000, 1}}));
}

}  // namespace
}  // namespace tutti::runtime::devices
