// Curves, maps and rooflines, from models whose true times are known.
#include "made_up.hpp"
#include "report/curves.hpp"
#include "report/losers.hpp"
#include "report/machine.hpp"
#include "report/plot.hpp"
#include "report/winners.hpp"

namespace tutti::tool::report {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Seconds linear(const Sizes& at) {
    return 1e-9 * at[0];
}

Seconds steady(const Sizes&) {
    return 4096e-9;
}

Table& table_of(Learnt& learnt) {
    return learnt.components.at("f").comparisons.at(0).table;
}

std::vector<Sizes> grid() {
    std::vector<Sizes> points;
    for (int x = 0; x <= 12; ++x) {
        for (int y = 0; y <= 12; y += 2) {
            points.push_back({std::exp2(x), std::exp2(y)});
        }
    }
    return points;
}

TEST(Curves, CrossWhereTheTimesAreEqual) {
    Learnt learnt = learnt_from({timed("a", linear), timed("b", steady, {"cuda: G", "run"}),
                                 timed("c", [](const Sizes&) { return 1e-10; }, {"host", "prepare"})});
    const Curves curves = curves_of(table_of(learnt));
    EXPECT_THAT(curves.factors, ElementsAre("n"));
    EXPECT_EQ(curves.last_place, "n=1048576");
    ASSERT_EQ(curves.curves.size(), 2);
    EXPECT_EQ(curves.first_leader, 0);
    ASSERT_EQ(curves.crossings.size(), 1);
    EXPECT_NEAR(curves.crossings[0].x, 4096, 300);
    EXPECT_EQ(curves.crossings[0].to, 1);
    for (const Measured& point : curves.curves[0].measured) {
        EXPECT_NEAR(point.seconds / point.x, 1e-9, 1e-12);
        EXPECT_TRUE(point.is_on_curve);
    }
    EXPECT_NEAR(curves.curves[0].figures[48].estimate.seconds / curves.xs[48], 1e-9, 5e-11);
    EXPECT_THAT(winner_maps_of(table_of(learnt)), IsEmpty());
}

TEST(Curves, FollowAHintWhereNoSizeVaries) {
    Learnt learnt = learnt_from({timed("a", linear, {"host", "run"}, one_size(), {}, {"steps"}),
                                 timed("b", steady, {"host", "run"}, one_size(), {}, {"steps"})});
    const Curves curves = curves_of(table_of(learnt));
    EXPECT_THAT(curves.factors, ElementsAre("steps"));
    ASSERT_EQ(curves.crossings.size(), 1);
    EXPECT_NEAR(curves.crossings[0].x, 4096, 300);
}

TEST(Curves, TakeSizesThatMoveTogetherAsOne) {
    std::vector<Sizes> points = one_size();
    std::ranges::for_each(points, [](Sizes& at) { at.push_back(5 * at[0]); });
    Learnt learnt = learnt_from({timed("a", linear, {"host", "run"}, points, {"rows", "entries"}),
                                 timed("b", steady, {"host", "run"}, points, {"rows", "entries"})});
    const Curves curves = curves_of(table_of(learnt));
    EXPECT_THAT(curves.factors, ElementsAre("rows"));
    EXPECT_EQ(curves.first_place, "rows=1, entries=5");
    EXPECT_THAT(winner_maps_of(table_of(learnt)), IsEmpty());
}

TEST(Curves, PlaceARunsCallsOfTheirOwnCategory) {
    Learnt learnt = learnt_from({timed("a", linear), timed("b", steady, {"host", "run", 1, "mode=2"})});
    const Trace trace = trace_of(call("a", 1, 0, 1, R"(,"context":{"mode":0,"n":64})") +
                                 call("a", 2, 1, 1, R"(,"context":{"mode":0,"n":64})") +
                                 call("b", 3, 2, 1, R"(,"context":{"mode":2,"n":512})"));
    LearntComponent& component = learnt.components.at("f");
    ASSERT_EQ(component.comparisons.size(), 2);
    for (Comparison& comparison : component.comparisons) {
        const std::vector<Visits> visits =
            visits_of(trace, component, comparison, curves_of(comparison.table));
        ASSERT_EQ(visits.size(), 1);
        EXPECT_EQ(visits[0].x, comparison.category.empty() ? 64 : 512);
        EXPECT_EQ(visits[0].count, comparison.category.empty() ? 2 : 1);
    }
}

TEST(Winners, FillTheirOwnSidesOfTheMap) {
    Learnt learnt = learnt_from(
        {timed("a", [](const Sizes& at) { return 1e-6 * at[0]; }, {"host", "run"}, grid(), {"m", "n"}),
         timed("b", [](const Sizes& at) { return 8e-6 * at[1]; }, {"host", "run"}, grid(), {"m", "n"})});
    const std::vector<WinnerMap> maps = winner_maps_of(table_of(learnt));
    ASSERT_EQ(maps.size(), 1);
    const WinnerMap& map = maps[0];
    EXPECT_EQ(map.x.name, "m");
    EXPECT_EQ(map.sampled.size(), grid().size());
    for (std::size_t index = 0; index < map.cells.size(); ++index) {
        const std::size_t row = index / WinnerMap::side;
        const double lead = WinnerMap::octaves_at(map.x, static_cast<double>(index % WinnerMap::side)) -
                            WinnerMap::octaves_at(map.y, static_cast<double>(row)) - 3;
        if (std::abs(lead) > 2) {
            EXPECT_EQ(map.cells[index], (WinnerMap::Cell{lead > 0 ? 1U : 0U, true})) << index;
        }
    }
    EXPECT_FALSE(std::ranges::all_of(map.cells, &WinnerMap::Cell::is_sure));
    EXPECT_THAT(curves_of(table_of(learnt)).factors, ElementsAre("m", "n"));
}

TEST(Losers, LoseEverywhereToARivalThatNeedsNoMore) {
    const auto slow = [](const Sizes& at) { return 3 * linear(at); };
    const auto losers_beside = [&](const Stored& rival) {
        return losers_in(learnt_from({timed("slow", slow), rival}).components.at("f"));
    };
    const std::vector<Loser> losers = losers_beside(timed("a", linear));
    ASSERT_EQ(losers.size(), 1);
    EXPECT_EQ(losers[0].variant, "slow");
    EXPECT_THAT(losers[0].least_lag, testing::AllOf(testing::Gt(2), testing::Le(3)));
    EXPECT_THAT(losers_beside(timed("a", steady)), IsEmpty());
    EXPECT_THAT(losers_beside(timed("a", linear, {"cuda: G", "run"})), IsEmpty());
    EXPECT_THAT(losers_beside(timed("a", linear, {"host", "run", 8})), IsEmpty());
    EXPECT_THAT(losers_beside(timed("a", linear, {"host", "run"}, {{1}, {2}})), IsEmpty());
    Stored faulty = timed("a", linear);
    faulty.document.fault = "it crashed";
    EXPECT_THAT(losers_beside(faulty), IsEmpty());
}

TEST(Machine, HasTheProbesRoofsAndEachVariantsLargestPoint) {
    runtime::Description platform;
    platform.cpu.numbers = {
        {{"triad_gb_s", 20}, {"float_gflop_s", 200}, {"double_gflop_s", 100}, {"cores", 1}}};
    platform.cpu.tables = {{"latency",
                            "load_latency",
                            "",
                            "ns",
                            {"every line"},
                            {{"1.25 MiB", {runtime::Figure{4, 0}}}, {"?", {{}}}},
                            ""}};
    Stored variant = timed("a", linear);
    for (const double n : {1024.0, 1048576.0}) {
        variant.document.models.begin()->second.note_demand(runtime::Point::of(Sizes{n}), {2 * n, 8 * n});
    }
    Learnt learnt = learnt_from({variant});
    const std::vector<RoofChart> charts = roof_charts_of(learnt, platform);
    ASSERT_EQ(charts.size(), 1);
    ASSERT_EQ(charts[0].roofs.size(), 2);
    EXPECT_NEAR(charts[0].roofs[0].gflop_s, 200, 1e-6);
    EXPECT_NEAR(charts[0].roofs[1].gb_s, 20, 1e-6);
    const RoofChart::Reached& reached = charts[0].reached.at(0);
    EXPECT_EQ(reached.place, "n=1048576");
    EXPECT_NEAR(reached.flops_per_byte, 0.25, 1e-9);
    EXPECT_NEAR(reached.gflop_s, 2, 1e-6);
    EXPECT_NEAR(reached.share, 0.4, 1e-6);
    const std::vector<Latency> latencies = latencies_of(platform.cpu);
    ASSERT_EQ(latencies.size(), 1);
    EXPECT_EQ(latencies[0].bytes, 1310720);
    EXPECT_NEAR(latencies[0].seconds, 4e-9, 1e-15);
}

Words labels_of(const Axis& axis) {
    Words labels;
    for (const Tick& tick : ticks_of(axis)) {
        add_once(labels, tick.label);
    }
    std::erase(labels, "");
    return labels;
}

TEST(Axes, HaveAFewLabelsWithUnitsAtAnyRange) {
    EXPECT_THAT(labels_of({"", {5e-7, 2e-3}, Unit::seconds}), ElementsAre("1 µs", "10 µs", "100 µs", "1 ms"));
    EXPECT_THAT(labels_of({"", {4000, 30000}}), ElementsAre("5000", "10⁴", "2×10⁴"));
    EXPECT_THAT(labels_of({"", {1000, 5000}, Unit::bytes}), ElementsAre("1 KiB", "2 KiB", "4 KiB"));
    for (const double high : {3.0, 3.1, 40.0, 1e9, 1e300}) {
        Range range;
        range.include(3);
        range.include(high);
        EXPECT_THAT(labels_of({"", range.padded()}).size(), testing::AllOf(testing::Ge(2), testing::Le(10)))
            << high;
    }
}

}  // namespace
}  // namespace tutti::tool::report
