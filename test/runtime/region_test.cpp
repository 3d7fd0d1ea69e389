#include <array>
#include <thread>

#include "gate.hpp"

using testing::ElementsAre;
using testing::HasSubstr;

using Region = ForcedTest;
ON_EVERY_TARGET(Region);

TEST_P(Region, MovesItsArraysOnceAndBringsThemHome) {
    const std::vector<int> x(100, 1);
    std::array<int, 100> y{};
    {
        const tutti::Region region(x, y.data(), 100);
        for (int call = 0; call < 50; ++call) {
            axpy(100, 2, x.data(), y.data());
        }
    }
    EXPECT_THAT(y, testing::Each(100));
    EXPECT_EQ(tutti::stats().uploads, is_device() ? 2 : 0);
    EXPECT_EQ(tutti::stats().downloads, is_device() ? 1 : 0);
    y[0] = 0;
    axpy(100, 1, x, y);
    EXPECT_EQ(y[0], 1);
}

TEST_P(Region, LetsCallsReturnAtOnce) {
    Gate gate;
    const Gated gated(target(), gate);
    int y = 0;
    {
        const tutti::Region region(&y, 1);
        gated(1, &y);
        EXPECT_EQ(gate.passed(), 0);
        gate.open();
    }
    EXPECT_EQ(y, 1);
}

TEST_P(Region, FetchesARangeAndTakesTheHostsChangesFromC) {
    std::array<int, 4> y{};
    tutti_region* region = tutti_region_begin();
    tutti_region_add(region, y.data(), sizeof y);
    bump(1, 2, 0, 1, y.data());
    bump(1, 2, 0, 2, &y[2]);
    tutti_fetch(&y[3], sizeof(int));
    EXPECT_EQ(y[3], 2);
    EXPECT_EQ(tutti::stats().bytes_downloaded, is_device() ? 2 * sizeof(int) : 0);
    tutti_modify(y.data(), sizeof(int));
    y[0] += 10;
    bump(1, 4, 0, 100, y.data());
    tutti_region_end(region);
    EXPECT_THAT(y, ElementsAre(111, 101, 102, 102));
}

TEST_P(Region, LeavesEveryOtherPointerBlocking) {
    std::array<int, 4> y{};
    const tutti::Region region(y.data(), 2);
    int residual = 0;
    for (int round = 1; round <= 3; ++round) {
        bump(1, 2, 0, 1, y.data());
        residual = 0;
        axpy(1, 1, y.data(), &residual);
        EXPECT_EQ(residual, round);
    }
    // Neither a pointer that reaches out of the region, nor another thread's, is the region's.
    bump(1, 2, 0, 10, y.data());
    bump(1, 4, 0, 100, y.data());
    EXPECT_THAT(y, ElementsAre(113, 113, 100, 100));
    bump(1, 2, 0, 1000, y.data());
    std::jthread([&] { bump(1, 2, 0, 1, y.data()); }).join();
    EXPECT_EQ(y[1], 1114);
}

TEST_P(Region, GivesAnExtentTheLatestValueOfAnArray) {
    std::array<int, 3> offsets{};
    const tutti::Region region(offsets);
    iota(3, 5, offsets.data());
    EXPECT_EQ(tutti::Operand<const int>(offsets.data())[2], 7);
}

TEST_P(Region, MayNameAnArrayAgain) {
    std::array<int, 4> y{};
    {
        const tutti::Region outer(y.data(), 3);
        bump(1, 3, 0, 1, y.data());
        {
            const tutti::Region inner(&y[1], 2, &y[1], 1);
            bump(1, 2, 0, 10, &y[1]);
        }
        EXPECT_EQ(y[2]++, 11);
        bump(1, 3, 0, 100, y.data());
    }
    EXPECT_THAT(y, ElementsAre(101, 111, 112, 0));
}

// `tutti rewrite` cannot know that two pointers are apart, or that a loop runs at all.
TEST_P(Region, TakesArraysThatOverlapOrAreAbsent) {
    std::array<int, 6> y{};
    tutti::reset_stats();
    {
        const tutti::Region region(y.data(), 3, &y[4], 2, &y[2], 3, static_cast<int*>(nullptr), 5, y.data(),
                                   -1);
        for (int call = 0; call < 4; ++call) {
            bump(1, 6, 0, 1, y.data());
        }
    }
    EXPECT_THAT(y, testing::Each(4));
    EXPECT_EQ(tutti::stats().uploads, is_device() ? 1 : 0);
}

TEST_P(Region, LeavesAnArrayPlainIfItStraddlesAnothers) {
    std::array<int, 4> y{};
    {
        const tutti::Region outer(y.data(), 2);
        bump(1, 2, 0, 1, y.data());
        const tutti::Region inner(&y[1], 3);
        bump(1, 3, 0, 10, &y[1]);
        EXPECT_EQ(y[3], 10);
    }
    EXPECT_THAT(y, testing::ElementsAre(1, 11, 10, 10));
}

TEST_P(Region, WhatIsDiscardedDoesNotComeHome) {
    std::vector<int> work(100);
    std::vector<int> result(10);
    {
        const tutti::Region region(work, result);
        ::iota(100, 1, work);
        axpy(10, 2, work, result);
        tutti::discard(work.data(), work.size());
    }
    EXPECT_EQ(result[9], 20);
    EXPECT_EQ(tutti::stats().bytes_downloaded, is_device() ? 10 * sizeof(int) : 0);
}
