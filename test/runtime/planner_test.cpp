#include "tune/planner.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <set>

#include "simulation.hpp"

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

/// Two variants cross on a ridge, along which one of them also falls off a cliff. Returns the mean share of
/// the oracle's speed that is lost after training for `budget`.
double loss_after(Sampling sampling, Seconds budget) {
    const auto cliff = [](const Values& at) {
        return 1e-9 * at[0] * at[1] * (at[0] > 3 * at[1] && at[1] > 100 ? 5 : 1);
    };
    const auto plain = [](const Values& at) {
        return 3e-4 + 4e-9 * at[0] * at[1] / (1 + std::log2(at[1]) / 8);
    };
    simulation::Machine machine({{cliff}, {plain}}, {{"m", TUTTI_SIZE}, {"n", TUTTI_SIZE}});
    machine.learns = false;
    const std::vector<tutti_range> ranges = {{"m", 4, 16384, 1}, {"n", 4, 16384, 1}};
    const tutti_interface interface{};
    Planner planner({&interface, ranges.data(), ranges.size(), nullptr, 0, nullptr}, sampling);
    while (const std::optional<Values> at = planner.next(budget)) {
        const double gap = std::log(cliff(*at) / plain(*at));
        const Estimate expected = machine.predict(gap < 0 ? 0 : 1, *at);
        const double surprise =
            expected.known() ? std::abs(std::log(std::min(cliff(*at), plain(*at)) / expected.seconds)) : 0;
        const Seconds cost = 5e-3 + 5 * (cliff(*at) + plain(*at));
        machine.train_all(*at);
        planner.report({*at, {gap < 0 ? 0 : 1, std::abs(gap), surprise, cost}});
        budget -= cost;
    }
    machine.random.seed(2);
    double loss = 0;
    for (int call = 0; call < 2000; ++call) {
        machine.spent = machine.oracle = 0;
        machine.call({machine.log_uniform(4, 16384), machine.log_uniform(4, 16384)});
        loss += std::log(machine.spent / machine.oracle) / 2000;
    }
    return loss;
}

}  // namespace

TEST(Planner, ChoosesBetterThanAGridOrChanceAtEqualCost) {
    std::map<Sampling, double> loss;
    for (const Sampling sampling : {Sampling::adaptive, Sampling::grid, Sampling::random}) {
        for (const Seconds budget : {4, 8, 16, 32}) {
            loss[sampling] += loss_after(sampling, budget) / 4;
        }
    }
    EXPECT_LT(loss[Sampling::adaptive], 0.02);
    EXPECT_LT(loss[Sampling::adaptive], loss[Sampling::grid]);
    EXPECT_LT(loss[Sampling::adaptive], loss[Sampling::random]);
}

TEST(Planner, LooksCloselyWhereTheWinnerChanges) {
    const tutti_range range = {"n", 1, 1 << 30, 1};
    const tutti_interface interface{};
    Planner planner({&interface, &range, 1, nullptr, 0, nullptr});
    std::array<int, 3> points_by_third{};
    while (const std::optional<Values> at = planner.next(100)) {
        const double gap = std::log(at->front() / 32768) / 2;
        planner.report({*at, {gap < 0 ? 0 : 1, std::abs(gap), 0, 1e-3}});
        ++points_by_third.at(std::min(2, static_cast<int>(std::log2(at->front()) / 10)));
    }
    EXPECT_GT(points_by_third[1], 1.4 * points_by_third[0]);
    EXPECT_GT(points_by_third[1], 1.4 * points_by_third[2]);
}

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
