// Guesses from a probe, and what choice makes of them, on a simulated machine.
#include "perfmodel/roofline.hpp"

#include <gtest/gtest.h>

#include "perfmodel/document.hpp"
#include "simulation.hpp"

using namespace simulation;

namespace {

Description probed() {
    Description platform;
    platform.cpu.numbers = {{{"measured_threads", 16},
                             {"triad_gb_s", 80},
                             {"core_triad_gb_s", 10},
                             {"float_gflop_s", 1600},
                             {"core_float_gflop_s", 100},
                             {"double_gflop_s", 800},
                             {"core_double_gflop_s", 50},
                             {"core_scalar_gflop_s", 5},
                             {"launch_us", 4}}};
    platform.cpu.caches = {{{{"bytes", 1e6}, {"cores", 1}, {"triad_gb_s", 50}}}};
    Device& gpu = platform.devices.emplace_back();
    gpu.kind = "cuda";
    gpu.name = "device";
    gpu.numbers = {
        {{"triad_gb_s", 2000}, {"float_gflop_s", 40000}, {"double_gflop_s", 20000}, {"launch_us", 8}}};
    return platform;
}

Roof roof_of(const char* unit, const Demand& demand, int threads) {
    const std::optional<Roofline> line = Roofline::of(probed(), unit);
    return line ? line->roof(demand, threads) : Roof();
}

Machine probed_machine(std::vector<Variant> variants, double flops_per_element) {
    return Machine(std::move(variants), {{"n", TUTTI_SIZE}}, probed(), flops_per_element);
}

}  // namespace

TEST(Roofline, IsTheSlowerOfArithmeticAndMemory) {
    EXPECT_DOUBLE_EQ(roof_of("host", {5e10, 1e9}, 1).seconds(), 1);
    EXPECT_DOUBLE_EQ(roof_of("host", {5e10, 1e9, true}, 1).seconds(), 0.5);
    EXPECT_DOUBLE_EQ(roof_of("host", {1e6, 1e9}, 1).seconds(), 0.1);
    EXPECT_DOUBLE_EQ(roof_of("cuda: device", {1e6, 1e9}, 1).seconds(), 5e-4);
}

TEST(Roofline, ThreadsShareMemoryButNotTheirOwnCaches) {
    EXPECT_DOUBLE_EQ(roof_of("host", {0, 4e9}, 4).memory, 0.1);
    EXPECT_DOUBLE_EQ(roof_of("host", {0, 4e9}, 16).memory, 0.05);
    EXPECT_DOUBLE_EQ(roof_of("host", {0, 4e6}, 1).memory, 4e-4);
    EXPECT_DOUBLE_EQ(roof_of("host", {0, 4e6}, 4).memory, 2e-5);
}

TEST(Roofline, NeedsBothRatesOfThatVeryDevice) {
    Description platform = probed();
    EXPECT_FALSE(Roofline::of(platform, "cuda: another"));
    platform.cpu.numbers.erase("triad_gb_s");
    EXPECT_FALSE(Roofline::of(platform, "host"));
}

TEST(Guessing, TheVeryFirstCallGoesWhereItIsFastest) {
    for (const auto& [size, fastest] : {std::pair(100.0, 0), {3e3, 1}, {1e8, 2}}) {
        Machine machine = probed_machine(three_targets(), 40);
        EXPECT_EQ(machine.call({size}), fastest) << size;
    }
    EXPECT_EQ(Machine(three_targets()).call({1e8}), 1);
}

TEST(Guessing, LearningDoesNotChangeTheFirstChoice) {
    for (double size = 1; size < 1e9; size *= 3) {
        Machine learning = probed_machine(three_targets(), 40);
        Machine steady = probed_machine(three_targets(), 40);
        steady.learns = false;
        const std::size_t first = learning.call({size});
        EXPECT_EQ(steady.calls(3, [&] { return Values{size}; })[first], 3) << size;
    }
}

TEST(Guessing, ALibraryIsPreferredToLoopsWhichAreNeverRunWhereTheyWouldTakeLong) {
    const std::vector<Variant> variants = {{linear(0, 1e-6)}, {linear(0, 5e-8), host_space, 1, 0, true}};
    Machine machine = probed_machine(variants, 2000);
    EXPECT_EQ(machine.calls(200, [] { return Values{1e7}; })[0], 0);
    EXPECT_GT(Machine(variants).calls(200, [] { return Values{1e7}; })[0], 0);
}

TEST(Guessing, AVariantThatCannotWinIsNotTriedForDoubt) {
    // The team reaches the memory's limit, which one core cannot.
    const std::vector<Variant> variants = {{linear(0, 1e-9)}, {linear(4e-6, 1e-10), host_space, 16}};
    const auto next = [] { return Values{1e7}; };
    EXPECT_EQ(probed_machine(variants, 1).calls(1000, next)[0], 0);
    EXPECT_GT(Machine(variants).calls(1000, next)[0], 0);
}

TEST(Guessing, TheMostPromisingRivalIsTriedFirst) {
    Machine machine = probed_machine(three_targets(), 40);
    machine.train(0, {1e6});
    machine.starts_on_device = true;
    EXPECT_EQ(machine.call({1e6}), 2);
}

TEST(Guessing, AVariantThatBeatsItsRooflineIsFoundInTheEnd) {
    const std::vector<Variant> variants = {{linear(1e-6, 0)}, {linear(4e-6, 1e-10), host_space, 16}};
    Machine machine = probed_machine(variants, 1);
    const auto next = [] { return Values{1e7}; };
    machine.calls(20000, next);
    EXPECT_GT(machine.calls(100, next)[0], 95);
}

TEST(Guessing, OverstatedWorkIsSeenThroughAtOnce) {
    // Both look up a few elements of a large table.
    Machine machine = probed_machine({{linear(1e-6, 0)}, {linear(1e-5, 0), host_space, 16}}, 1);
    const auto next = [] { return Values{1e8}; };
    machine.calls(20, next);
    EXPECT_GT(machine.calls(100, next)[0], 95);
}

TEST(Guessing, WithAWrongCountOfFlopsLearningEndsAtTheFastest) {
    for (const double flops : {0.0, 1e-3, 40.0, 800.0}) {
        for (const auto& [size, fastest] : {std::pair(30.0, 0), {3e3, 1}, {1e7, 2}}) {
            Machine machine = probed_machine(three_targets(), flops);
            const auto next = [at = size] { return Values{at}; };
            machine.calls(2000, next);
            EXPECT_GT(machine.calls(100, next)[fastest], 90) << flops << " flops, size " << size;
        }
    }
}

TEST(Guessing, TheStoreKeepsWhatEachSampleWasAskedFor) {
    Machine machine = probed_machine(three_targets(), 40);
    machine.train(0, {1000});
    machine.train(0, {1010});
    Document stored = {{"sort", "cpu", "0", {"n"}}, {}, {}};
    for (const auto& [key, model] : machine.models[0]) {
        stored.models[key].absorb_unsaved(model);
    }
    const Document read = parse_document(render(stored));
    const std::span<const Cell> cells = read.models.begin()->second.cells();
    ASSERT_EQ(cells.size(), 1);
    EXPECT_EQ(cells[0].demand.flops, 40000);
    EXPECT_EQ(cells[0].demand.bytes, 8000);
}
