// Learning while a program runs, on simulated times.
#include <gtest/gtest.h>

#include "simulation.hpp"

using namespace simulation;

namespace {

std::function<Values()> always(const Values& values) {
    return [=] { return values; };
}

std::function<Values()> mixed_sizes(Machine& machine, double most = 3e7) {
    return [&machine, most] { return Values{machine.log_uniform(16, most)}; };
}

void train_over_sizes(Machine& machine) {
    for (int octave = 4; octave <= 25; ++octave) {
        machine.train_all({std::exp2(octave)});
    }
}

}  // namespace

TEST(Online, AnUntrainedRunOfMixedSizesComesCloseToTheOracle) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        Machine machine(three_targets());
        machine.random.seed(seed);
        machine.calls(3000, mixed_sizes(machine));
        EXPECT_GT(machine.oracle / machine.spent, 0.9) << seed;
    }
}

TEST(Online, AnUntrainedRunLeavesDataOnTheDeviceInSpiteOfSlowFirstRuns) {
    for (unsigned seed = 0; seed < 20; ++seed) {
        Machine machine({{linear(3e-8, 4e-10)},
                         {linear(7e-6, 4e-11), host_space, 16},
                         {linear(1.2e-5, 2e-12), device, 1, 3e-3}});
        machine.starts_on_device = true;
        machine.random.seed(seed);
        std::vector<double> sizes(150);
        std::ranges::generate(sizes, [&] { return machine.log_uniform(16, 3e7); });
        for (std::size_t variant = 0; variant < 3; ++variant) {
            machine.predictor.observe(
                {variant, Activity::run, machine.variants[variant].threads}, {{16}, 16},
                machine.variants[variant].time({16}) + machine.variants[variant].loading, Warmth::cold);
            machine.variants[variant].runs = 1;
        }
        machine.calls(3000, [&] { return Values{sizes[machine.random() % sizes.size()]}; });
        EXPECT_GT(machine.oracle / machine.spent, 0.85) << seed;
    }
}

TEST(Online, SoDoesOneOverSeveralSizesAndAHint) {
    const auto product = [](Seconds fixed, Seconds each_pair, Seconds each) {
        return [=](const Values& at) { return fixed + each_pair * at[0] * at[2] + each * at[0]; };
    };
    for (unsigned seed = 0; seed < 40; ++seed) {
        Machine machine({{product(3e-8, 1e-10, 4e-10)},
                         {product(7e-6, 6e-12, 4e-11), host_space, 16},
                         {product(1.2e-5, 4e-14, 2e-12), device, 1, 3e-3}},
                        {{"m", TUTTI_SIZE}, {"n", TUTTI_SIZE}, {"k", TUTTI_SIZE}, {"hint", TUTTI_HINT}});
        machine.starts_on_device = true;
        machine.random.seed(seed);
        std::vector<Values> shapes(150);
        for (Values& shape : shapes) {
            const double size = machine.log_uniform(16, 3e7);
            shape = {size, machine.log_uniform(4, std::sqrt(size)), machine.log_uniform(4, std::sqrt(size)),
                     machine.log_uniform(1, 100)};
        }
        machine.calls(3000, [&] { return shapes[machine.random() % shapes.size()]; });
        EXPECT_GT(machine.oracle / machine.spent, 0.8) << seed;
    }
}

TEST(Online, ALoserThatWasOnlyWarmingUpWinsInTheEnd) {
    Machine machine({{}, {linear(5e-3, 0)}});
    machine.variants[0].time = [&](const Values&) { return machine.variants[0].runs < 12 ? 0.1 : 1e-3; };
    machine.calls(1000, always({100}));
    EXPECT_LT(machine.spent, 1.1 * 1000 * 5e-3);
    machine.calls(4000, always({100}));
    EXPECT_GE(machine.calls(100, always({100}))[0], 99);
}

TEST(Online, RetryingATrueLoserCostsNextToNothingInTheLongRun) {
    Machine machine({{linear(0.1, 0)}, {linear(5e-3, 0)}});
    machine.calls(10000, always({100}));
    machine.spent = machine.oracle = 0;
    const int retries = machine.calls(30000, always({100}))[0];
    EXPECT_GT(retries, 0);
    EXPECT_LT(machine.spent, 1.005 * machine.oracle);
}

TEST(Online, AHopelessVariantNeverGetsAHugeInput) {
    for (const bool has_seen_small_inputs : {false, true}) {
        Machine machine(three_targets());
        machine.calls(has_seen_small_inputs ? 500 : 0, mixed_sizes(machine, 1e5));
        // Long enough for the allowance to cover a sequential run many times over.
        machine.calls(20000, always({1e9}));
        EXPECT_LT(machine.variants[0].longest_run, 0.25);
        EXPECT_EQ(machine.call({1e9}), 2);
    }
}

TEST(Online, NorDoesOneOnTheSameHardwareThatLaggedOnASmallInput) {
    Machine machine({{linear(0, 5e-8)}, {[](const Values& at) { return 3e-10 * at[0] * at[0]; }}});
    machine.calls(100, always({1000}));
    machine.calls(2000, always({2e6}));
    EXPECT_GT(machine.variants[1].runs, 0);
    EXPECT_LT(machine.variants[1].longest_run, 0.25);
}

TEST(Online, ASizeBelowOneCountsLikeAnyOther) {
    Machine machine({{linear(1e-3, 0)}, {linear(0, 1e-2)}});
    for (const double density : {0.001, 0.01, 0.3, 1.0}) {
        machine.train_all({density});
    }
    machine.learns = false;
    EXPECT_EQ(machine.call({0.03}), 1);
    EXPECT_EQ(machine.call({0.5}), 0);
}

TEST(Online, AFirstRunTooLongForAWarmUpIsBelieved) {
    for (const int threads : {1, 16}) {
        Machine machine({{linear(0, 1e-7)},
                         {[](const Values& at) { return 1e-10 * at[0] * at[0]; }, host_space, threads}});
        machine.train(0, {1e5});
        machine.calls(6, always({1e5}));
        EXPECT_EQ(machine.variants[1].runs, 1) << threads;
        EXPECT_EQ(machine.calls(1000, always({2e6}))[1], 0) << threads;
    }
}

TEST(Online, AVariantThatTakesASecondToStartGetsItsSecondRun) {
    Machine machine({{linear(5e-3, 0)}, {}});
    machine.variants[1].time = [&](const Values&) { return machine.variants[1].runs == 0 ? 1 : 1e-3; };
    machine.calls(10000, always({100}));
    EXPECT_GE(machine.calls(100, always({100}))[1], 99);
}

TEST(Online, AWinnerThatSlowsDownIsLeftAndTakenBackOnceItRecovers) {
    double slowdown = 1;
    Machine machine({{[&](const Values&) { return 1e-3 * slowdown; }}, {linear(3e-3, 0)}});
    machine.calls(200, always({100}));
    slowdown = 10;
    EXPECT_LE(machine.calls(100, always({100}))[0], 7);
    slowdown = 1;
    machine.calls(300, always({100}));
    EXPECT_GE(machine.calls(100, always({100}))[0], 95);
}

TEST(Online, ASlowdownIsNotLearntAnewForEachSize) {
    double slowdown = 1;
    Machine machine(
        {{[&](const Values& at) { return slowdown * (1e-5 + 1e-9 * at[0]); }}, {linear(3e-5, 3e-9)}});
    train_over_sizes(machine);
    machine.calls(1000, mixed_sizes(machine));
    slowdown = 10;
    // There are some 80 cells, and each takes three samples to outvote its old ones.
    EXPECT_LT(machine.calls(500, mixed_sizes(machine))[0], 110);
    machine.spent = machine.oracle = 0;
    machine.calls(1000, mixed_sizes(machine));
    EXPECT_GT(machine.oracle / machine.spent, 0.9);
}

TEST(Online, ALoserThatHasBecomeFasterIsFoundAtEverySize) {
    double speedup = 1;
    Machine machine(
        {{[&](const Values& at) { return (3e-5 + 3e-9 * at[0]) / speedup; }}, {linear(1e-5, 1e-9)}});
    train_over_sizes(machine);
    speedup = 10;
    machine.calls(1000, mixed_sizes(machine));
    machine.spent = machine.oracle = 0;
    machine.calls(1000, mixed_sizes(machine));
    EXPECT_GT(machine.oracle / machine.spent, 0.9);
}

TEST(Online, SpikesDoNotUnseatATrainedWinner) {
    Machine machine({{linear(1e-5, 1e-9)}, {linear(1.3e-5, 1.3e-9)}});
    train_over_sizes(machine);
    machine.calls(5000, mixed_sizes(machine));
    EXPECT_GT(machine.oracle / machine.spent, 0.98);
}

TEST(Online, FindsThatAnUndeclaredStepCountDrivesTime) {
    const auto stepping = [](Seconds fixed, Seconds each) {
        return [=](const Values& at) { return fixed + each * at[0] * at[1]; };
    };
    Machine machine({{stepping(0, 1e-9)}, {stepping(1e-5, 1e-11), device}},
                    {{"n", TUTTI_SIZE}, {"steps", TUTTI_HINT}});
    for (int octave = 4; octave <= 22; ++octave) {
        machine.train_all({std::exp2(octave), 1});
    }
    machine.calls(1000, [&] { return Values{machine.log_uniform(16, 1e6), machine.log_uniform(1, 1000)}; });
    machine.learns = false;
    EXPECT_EQ(machine.call({3000, 1}), 0);
    EXPECT_EQ(machine.call({3000, 700}), 1);
    EXPECT_NEAR(machine.predict(0, {500, 20}).seconds, 1e-5, 2e-6);
    EXPECT_GT(machine.oracle / machine.spent, 0.7);
}

TEST(Online, AStepCountThatOneVariantRevealsIsNotTriedOnAllTheRest) {
    const auto stepping = [](Seconds each) { return [=](const Values& at) { return each * at[0] * at[1]; }; };
    Machine machine({{stepping(1.6e-8)}, {stepping(1e-9), host_space, 16}},
                    {{"n", TUTTI_SIZE}, {"steps", TUTTI_HINT}});
    for (int octave = 4; octave <= 22; ++octave) {
        machine.train_all({std::exp2(octave), 1});
    }
    EXPECT_EQ(machine.calls(50, always({1e6, 1000}))[0], 0);
}

TEST(Online, ASeedThatMeansNothingDoesNotUndoTraining) {
    Machine machine(three_targets(), {{"n", TUTTI_SIZE}, {"seed", TUTTI_HINT}});
    for (int octave = 4; octave <= 25; ++octave) {
        machine.train_all({std::exp2(octave), 1});
    }
    for (const bool learns : {false, true}) {
        machine.learns = learns;
        machine.spent = machine.oracle = 0;
        machine.calls(2000,
                      [&] { return Values{machine.log_uniform(16, 3e7), machine.log_uniform(1, 4e9)}; });
        EXPECT_GT(machine.oracle / machine.spent, 0.97) << learns;
    }
}

TEST(Online, EachValueOfAnEnumHasItsOwnWinner) {
    // Neighbours as numbers, which no curve would tell apart.
    const auto best_at = [](double mode) {
        return [=](const Values& at) { return at[1] == mode ? 1e-3 : 4e-3; };
    };
    Machine machine({{best_at(100)}, {best_at(101)}, {best_at(102)}},
                    {{"n", TUTTI_SIZE}, {"mode", TUTTI_CATEGORY}});
    machine.calls(900, [mode = 0]() mutable { return Values{50, 100.0 + mode++ % 3}; });
    machine.learns = false;
    for (const int variant : {0, 1, 2}) {
        EXPECT_EQ(machine.call({50, 100.0 + variant}), variant);
    }
}

TEST(Online, ANewValueOfAnEnumStartsFromWhatTheOthersShowed) {
    Machine machine(three_targets(), {{"n", TUTTI_SIZE}, {"mode", TUTTI_CATEGORY}});
    for (int octave = 4; octave <= 25; ++octave) {
        machine.train_all({std::exp2(octave), 0});
    }
    machine.learns = false;
    EXPECT_EQ(machine.call({20, 7}), 0);
    EXPECT_EQ(machine.call({2e7, 7}), 2);
    EXPECT_FALSE(machine.predict(0, {64, 7}).settled);
}

TEST(Online, BorrowsFromANearbyThreadCount) {
    Machine machine({{linear(1e-3, 0), host_space, 16}});
    machine.scatter = 0;
    machine.train(0, {100});
    EXPECT_GT(machine.predict(0, {100}, 15).seconds, 1e-3);
    EXPECT_LT(machine.predict(0, {100}, 15).seconds, 1.07e-3);
    EXPECT_TRUE(machine.predict(0, {100}, 1).vague());
}
