#include "perfmodel/model.hpp"

#include <gtest/gtest.h>

#include <random>

using namespace tutti::runtime;

namespace {

Point at(std::initializer_list<double> context) {
    return Point::of({context.begin(), context.size()});
}

void teach(Model& model, const Point& point, Seconds seconds) {
    for (int sample = 0; sample < 3; ++sample) {
        model.add(point, seconds);
    }
}

}  // namespace

TEST(Model, KnowsNothingAtFirst) {
    EXPECT_FALSE(Model().predict(at({10})).known());
}

TEST(Model, PredictsShapesThatItNeverSaw) {
    const auto truth = [](double m, double n, double k) { return 5e-6 + 1e-10 * m * n * k + 2e-9 * m * n; };
    std::mt19937 random(1);
    const auto size = [&] { return std::exp2(std::uniform_real_distribution<>(2, 13)(random)); };
    Model model;
    for (int point = 0; point < 60; ++point) {
        const auto [m, n, k] = std::array{size(), size(), size()};
        teach(model, at({m, n, k}), truth(m, n, k) * std::uniform_real_distribution<>(1, 1.06)(random));
    }
    double mean_error = 0;
    for (int point = 0; point < 200; ++point) {
        const auto [m, n, k] = std::array{size(), size(), size()};
        const double error = std::abs(model.predict(at({m, n, k})).seconds / truth(m, n, k) - 1.03);
        EXPECT_LT(error, 0.2);
        mean_error += error / 200;
    }
    EXPECT_LT(mean_error, 0.03);
}

TEST(Model, ExtendsAPowerLawAndDoubtsItMoreWithDistance) {
    Model model;
    for (const double n : {16, 32, 64, 128, 256}) {
        teach(model, at({n}), 1e-6 + 1e-9 * n * n * n);
    }
    EXPECT_NEAR(model.predict(at({4096})).seconds / (1e-9 * 4096 * 4096 * 4096), 1, 0.05);
    EXPECT_TRUE(model.predict(at({64})).settled);
    EXPECT_LT(model.predict(at({90})).doubt, model.predict(at({4096})).doubt);
}

TEST(Model, DoesNotTakeAFlatStartForTheWholeCurve) {
    Model model;
    for (const double n : {1, 4, 16, 64}) {
        teach(model, at({n}), 1e-5);
    }
    const Estimate far = model.predict(at({1e9}));
    EXPECT_GT(far.seconds, 1e-3);
    EXPECT_TRUE(far.vague());
}

TEST(Model, FollowsACacheStep) {
    const auto truth = [](double n) { return n * (n < 1e6 ? 1e-9 : 5e-9); };
    Model model;
    for (int octave = 10; octave <= 26; ++octave) {
        teach(model, at({std::exp2(octave)}), truth(std::exp2(octave)));
    }
    for (const double n : {3e3, 3.7e5, 1.5e6, 5e7}) {
        EXPECT_NEAR(model.predict(at({n})).seconds / truth(n), 1, 0.1) << n;
    }
}

TEST(Model, IgnoresASpikeButFollowsALastingChange) {
    Model model;
    teach(model, at({100}), 1e-3);
    model.add(at({100}), 1);
    EXPECT_NEAR(model.predict(at({100})).seconds, 1e-3, 1e-9);
    teach(model, at({100}), 1e-2);
    EXPECT_NEAR(model.predict(at({100})).seconds, 1e-2, 1e-9);
}

TEST(Model, LetsAWarmSampleReplaceColdOnes) {
    Model model;
    model.add(at({100}), 0.5, Warmth::cold);
    EXPECT_TRUE(model.predict(at({100})).cold);
    model.add(at({100}), 1e-3);
    model.add(at({100}), 0.5, Warmth::cold);
    EXPECT_NEAR(model.predict(at({100})).seconds, 1e-3, 1e-9);
    EXPECT_FALSE(model.predict(at({100})).cold);
}

TEST(Model, StaysBoundedAndFinite) {
    std::mt19937 random(2);
    std::uniform_real_distribution<> octave(0, 40);
    Model model;
    for (int point = 0; point < 3000; ++point) {
        model.add(at({std::exp2(octave(random)), std::exp2(octave(random))}), octave(random));
    }
    EXPECT_LE(model.cells().size(), 1024);
    for (const double odd : {0.0, -5.0, 1e300, std::nan("")}) {
        EXPECT_TRUE(std::isfinite(model.predict(at({odd, odd})).seconds)) << odd;
    }
}

TEST(Model, KeepsADisturbedCellFromSpoilingItsNeighbours) {
    Model model;
    for (int octave = 4; octave <= 24; ++octave) {
        teach(model, at({std::exp2(octave)}), std::exp2(octave) * (octave == 10 ? 1e-7 : 1e-9));
    }
    EXPECT_NEAR(model.predict(at({1300})).seconds / 1300e-9, 1, 0.05);
}
