#include "tune/planner.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <set>

using namespace tutti::runtime;

namespace {

struct Plan {
    std::vector<Values> points;
    Seconds spent = 0;
};

Plan plan(const std::vector<tutti_range>& ranges, Seconds budget,
          const std::function<Seconds(const Values&)>& cost) {
    const tutti_interface interface{};
    Planner planner({&interface, ranges.data(), ranges.size(), nullptr, 0, nullptr});
    Plan made;
    while (const std::optional<Values> values = planner.next(budget - made.spent)) {
        planner.report({*values, {0, 0, 0, cost(*values)}});
        made.points.push_back(*values);
        made.spent += cost(*values);
    }
    return made;
}

Seconds cheap(const Values& /*values*/) {
    return 1e-3;
}

}  // namespace

TEST(Planner, MeasuresASinglePointOnce) {
    EXPECT_EQ(plan({{"n", 7, 7, 1}}, 10, cheap).points, std::vector<Values>{{7}});
    EXPECT_EQ(plan({}, 10, cheap).points.size(), 1);
}

TEST(Planner, KeepsToTheStepAndReachesBothEnds) {
    std::set<double> seen;
    for (const Values& point : plan({{"n", -8, 1000, 16}}, 10, cheap).points) {
        EXPECT_EQ(std::fmod(point[0] + 8, 16), 0) << point[0];
        EXPECT_TRUE(seen.insert(point[0]).second) << point[0];
    }
    EXPECT_EQ(*seen.begin(), -8);
    EXPECT_EQ(*seen.rbegin(), 1000);
}

TEST(Planner, StaysWithinItsBudgetWhereTheLargestPointsWouldNot) {
    const tutti_range side = {"side", 4, 8192, 1};
    const Plan made =
        plan({side, side, side}, 10, [](const Values& at) { return 1e-3 + 1e-9 * at[0] * at[1] * at[2]; });
    EXPECT_LE(made.spent, 10);
    EXPECT_GT(made.points.size(), 100);
    EXPECT_EQ(made.points.front(), (Values{4, 4, 4}));
}
