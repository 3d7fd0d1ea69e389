#include "select/balance.hpp"

#include <gtest/gtest.h>

#include <random>

#include "select/recheck.hpp"

using namespace tutti::runtime;

namespace {

constexpr Item items = 1 << 20;

double share_before(Item item, const Profile& profile) {
    return profile.between(0, item).cost / profile.total().cost;
}

Division balanced(const std::vector<Side>& sides, const Profile& profile) {
    return balance(sides, profile, profile.total());
}

}  // namespace

TEST(Balance, SidesGetSharesByTheirSpeedsCopiesIncluded) {
    const Profile even = Profile::even(items);
    const Division two = balanced({{.run = 3}, {.space = 1, .run = 0.25, .item_copies = 0.75}}, even);
    EXPECT_NEAR(share_before(two.ends[0], even), 0.25, 0.005);
    EXPECT_NEAR(two.seconds, 0.75, 0.01);
    EXPECT_EQ(two.ends[0] % 32, 0);
    EXPECT_NEAR(
        balanced({{.run = 4}, {.space = 1, .run = 4}, {.space = 2, .run = 1, .pace = 2}}, even).seconds, 1,
        0.02);
}

TEST(Balance, ASideThatWouldAddLittleIsLeftOut) {
    const Profile even = Profile::even(items);
    EXPECT_EQ(balanced({{.run = 100}, {.space = 1, .run = 1}}, even).ends[0], 0);
    EXPECT_EQ(balanced({{.run = 1}, {.space = 1, .run = 0.1, .fixed = 1}}, even).ends[0], items);
}

TEST(Balance, ChunksHideCopiesAndFitTheMemory) {
    const Load all = Profile::even(items).total();
    const Shift overlapped =
        shift_of({.space = 1, .run = 0.1, .item_copies = 0.1, .may_overlap = true}, all, all);
    EXPECT_LT(overlapped.seconds, 0.11);
    EXPECT_EQ(shift_of({.space = 1, .run = 1e-5, .item_copies = 0.1, .may_overlap = true}, all, all).chunks,
              1);
    EXPECT_EQ(shift_of({.space = 1, .run = 1, .largest_chunk = 0.3}, all, all).chunks, 4);
}

TEST(Balance, InOrderOfCostTheHostTakesThePeaks) {
    std::vector<float> costs(items, 1);
    for (std::size_t item = 0; item < costs.size(); item += 1000) {
        costs[item] = 200;
    }
    const Profile given = Profile::of_costs(costs);
    const Profile ordered = Profile::of_costs(costs, costliest_first(costs));
    const std::vector<Side> sides = {{.threads = 16, .run = 1}, {.space = 1, .run = 1, .unevenness = 1}};
    const Division division = balance(sides, ordered, given.total());
    EXPECT_EQ(ordered.between(division.ends[0] + items / 100, items).peak, 1);
    EXPECT_LT(division.seconds, balanced(sides, given).seconds / 2);
}

TEST(Balance, NoCutAtAStepIsClearlyBetter) {
    std::mt19937 random(9);
    const auto any = [&] { return std::exp(std::uniform_real_distribution<>(-4, 0)(random)); };
    for (int round = 0; round < 40; ++round) {
        std::vector<float> costs(1 + random() % 5000);
        std::ranges::generate(costs,
                              [&] { return static_cast<float>(random() % 30 == 0 ? 50 * any() : any()); });
        const Profile profile = Profile::of_costs(costs);
        const std::vector<Side> sides = {
            {.threads = 4, .run = any()},
            {.space = 1, .run = any(), .fixed = any() / 10, .item_copies = any(), .unevenness = any() / 100}};
        const Seconds found = balanced(sides, profile).seconds;
        for (std::size_t step = 0; step <= profile.steps(); ++step) {
            const std::vector<Item> ends = {profile.item_at(step), profile.items()};
            ASSERT_LE(found, 1.03 * time_for(sides, ends, profile, profile.total())) << round;
        }
    }
}

TEST(Ordering, KeepsEveryItemAndTheOrderOfEquals) {
    const std::vector<float> costs = {1, 1e9F, 1, 3, 1e-9F, 3};
    EXPECT_EQ(costliest_first(costs), (std::vector<std::uint32_t>{1, 3, 5, 0, 2, 4}));
}

TEST(Recheck, ComesInRunsAndCostsAHundredthOfTheWork) {
    for (const Seconds loser : {1.2, 2.0, 10.0}) {
        Recheck recheck;
        std::string ways;
        while (ways.size() < 100000) {
            ways += recheck.is_due(1, loser) ? 'L' : 'w';
        }
        EXPECT_NEAR(static_cast<double>(std::ranges::count(ways, 'L')) * (loser - 1), 1000, 70);
        EXPECT_EQ(ways.find("wLLLLw"), ways.find("wL"));
        EXPECT_EQ(ways[0], 'w');
    }
}
