// The simulator and its bound, on cases that can be worked out by hand.
#include <gtest/gtest.h>

#include <sstream>

#include "simulator/bound.hpp"
#include "simulator/simulation.hpp"

using namespace simulator;

namespace {

const std::string two_steps = R"({"cores": 2, "devices": 1, "tiles": 1, "window": 48,
    "link": {"latency_s": 0.001, "up_bytes_per_s": 1e6, "down_bytes_per_s": 5e5},
    "data": [{"name": "in", "bytes": 3000, "is_output": false},
             {"name": "between", "bytes": 1000, "is_output": false},
             {"name": "out", "bytes": 2000, "is_output": true}],
    "operations": [{"name": "first", "reads": ["in"], "writes": ["between"], "core_s": 2, "device_s": 0.1},
                   {"name": "second", "reads": ["between"], "writes": ["out"], "core_s": 1, "device_s": 0.5}],
    "measured_s": {"fcfs": 1.25}})";

constexpr Conditions steady = {.tile_spread = 0, .task_s = 0};

Pipeline read(std::string text, const std::string& part = "", const std::string& replacement = "") {
    std::istringstream stream(text.replace(text.find(part), part.size(), replacement));
    return read_pipeline(stream);
}

std::string fault_in(const std::string& part, const std::string& replacement) {
    try {
        read(two_steps, part, replacement);
    } catch (const std::runtime_error& fault) {
        return fault.what();
    }
    return "none";
}

}  // namespace

TEST(Simulator, OneTileTakesItsKernelsAndItsCopiesInAndOut) {
    const Pipeline pipeline = read(two_steps);
    const Outcome outcome = simulate(pipeline, "auto", steady);
    EXPECT_NEAR(outcome.makespan_s, 0.004 + 0.1 + 0.5 + 0.005, 1e-9);
    EXPECT_EQ(outcome.bytes_copied, 5000);
    EXPECT_EQ(pipeline.measured_s.at("fcfs"), 1.25);
}

TEST(Simulator, ALaunchIsHiddenBehindAKernelButACoreLosesTheTimeOfEachTask) {
    constexpr Conditions slow_tasks = {.tile_spread = 0, .task_s = 0.01};
    EXPECT_NEAR(simulate(read(two_steps), "auto", slow_tasks).makespan_s, 0.004 + 0.01 + 0.6 + 0.005, 1e-9);
    const Pipeline on_cores = read(two_steps, R"("devices": 1)", R"("devices": 0)");
    EXPECT_NEAR(simulate(on_cores, "auto", slow_tasks).makespan_s, 3.02, 1e-9);
}

TEST(Simulator, AnOperationWithoutADeviceTimeStaysOnTheCores) {
    const Outcome outcome = simulate(read(two_steps, R"(, "device_s": 0.5)"), "fcfs", steady);
    EXPECT_NEAR(outcome.makespan_s, 0.004 + 0.1 + 0.003 + 1, 1e-9);
    EXPECT_EQ(outcome.busy_s, (std::vector{1, 0.1}));
}

TEST(Simulator, TheWindowLimitsTheTilesInFlightAndNodesShareThem) {
    Pipeline pipeline = read(two_steps, R"("devices": 1)", R"("devices": 0)");
    pipeline.tiles = 8;
    pipeline.window = 1;
    EXPECT_NEAR(simulate(pipeline, "auto", steady).makespan_s, 24, 1e-9);
    pipeline.window = 2;
    EXPECT_NEAR(simulate(pipeline, "auto", steady).makespan_s, 12, 1e-9);
    EXPECT_NEAR(simulate(pipeline, "auto", {.tile_spread = 0, .task_s = 0, .nodes = 4}).makespan_s, 3, 0.001);
    EXPECT_NEAR(makespan_bound(pipeline), 12, 1e-6);
}

TEST(Simulator, TheBoundGivesTheCoresWhatGainsLeastAndRespectsTheLink) {
    Pipeline pipeline = read(two_steps, R"("tiles": 1)", R"("tiles": 100)");
    // The cores do 0.6 of the second step: 0.6 * 1 / 2 = 0.1 + 0.4 * 0.5.
    EXPECT_NEAR(makespan_bound(pipeline), 30, 1e-6);
    // An upload takes 3 s, so the device has just a quarter of the first step: 0.25 * 3 = 0.75 * 2 / 2.
    pipeline.link.up_bytes_per_s = 1000;
    pipeline.data[1].bytes = 0;
    EXPECT_NEAR(makespan_bound(pipeline), 75, 1e-6);
}

TEST(Simulator, AutoIsNearTheBoundAndAsGoodAsAnyNamedStrategy) {
    for (const Pipeline& pipeline : {built_in_pipeline(), with_second_kind_of_device(built_in_pipeline())}) {
        const double bound = makespan_bound(pipeline);
        const double seconds = simulate(pipeline, "auto", steady).makespan_s;
        EXPECT_GE(seconds, bound);
        EXPECT_GE(bound / seconds, 0.9);
        for (const char* named : {"fcfs", "heft", "pats", "padas", "pams"}) {
            EXPECT_LE(seconds, 1.03 * simulate(pipeline, named, steady).makespan_s) << named;
        }
    }
}

TEST(Simulator, WrongEstimatesCostThoseThatUseThem) {
    const auto loss = [](const char* strategy) {
        double seconds = 0;
        for (const unsigned seed : {1U, 2U, 3U, 4U}) {
            seconds += simulate(built_in_pipeline(), strategy,
                                {.estimate_error = 0.8, .tile_spread = 0, .seed = seed})
                           .makespan_s;
        }
        return seconds / 4 / simulate(built_in_pipeline(), strategy, steady).makespan_s;
    };
    EXPECT_GT(loss("pats"), 1.05);
    EXPECT_NEAR(loss("fcfs"), 1, 0.02);
}

TEST(Simulator, AFaultInTheFileIsNamed) {
    EXPECT_EQ(fault_in(R"("cores": 2)", R"("cores": 0)"), "'cores' is 0; expected a number from 1 to 4096");
    EXPECT_EQ(fault_in(R"("tiles": 1)", R"("tiles": 1.5)"), "'tiles' is 1.5; expected a whole number");
    EXPECT_EQ(fault_in(R"("core_s": 2, )", ""), "key 'core_s' not found");
    EXPECT_EQ(fault_in(R"(["in"])", R"(["inn"])"),
              R"(operation "first" reads "inn", which is not among the data)");
    EXPECT_EQ(fault_in(R"("name": "out")", R"("name": "in")"), "two of the data are named 'in'");
    EXPECT_TRUE(fault_in(R"("link":)", R"("link")").starts_with("parse error at line 2"));
}
