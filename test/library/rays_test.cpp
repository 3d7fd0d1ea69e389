// The rays example against paths that are known exactly, and its split calls against unsplit ones.
#include <cmath>

#include "../../examples/rays/ray.h"
#include "../../examples/rays/scene.hpp"
#include "each_variant.hpp"

namespace {

constexpr double still_speed = 340;

/// Air up to 500 m whose speed of sound grows linearly, with one wind throughout, and a single ray.
Scene one_ray(double speed_gradient, double wind_north, double source_height, double elevation) {
    Scene scene;
    for (int level = 0; level <= 100; ++level) {
        scene.air.insert(scene.air.end(),
                         {still_speed + speed_gradient * level * scene.spacing, 0, wind_north});
    }
    scene.source_height = source_height;
    scene.directions = {std::cos(elevation), 0, std::sin(elevation)};
    scene.expected_steps = {1};
    return scene;
}

std::vector<double> ends_of(const Scene& scene) {
    std::vector<double> ends;
    scene.trace_into(ends);
    return ends;
}

class Rays : public EachVariant {};

TEST_P(Rays, AreStraightInUniformAirAndDriftWithTheWind) {
    const std::vector<double> end = ends_of(one_ray(0, 7, 100, 0.5));
    const double seconds = 400 / (still_speed * std::sin(0.5));
    EXPECT_NEAR(end[end_east], 400 / std::tan(0.5), 1e-8);
    EXPECT_NEAR(end[end_north], 7 * seconds, 1e-8);
    EXPECT_NEAR(end[end_height], 500, 1e-8);
    EXPECT_NEAR(end[end_seconds], seconds, 1e-10);
    EXPECT_EQ(end[end_reflections], 0);
    EXPECT_EQ(end[end_steps], std::ceil(seconds / 0.02));
}

TEST_P(Rays, LeaveTheGroundAsIfFromTheSourcesImage) {
    const std::vector<double> end = ends_of(one_ray(0, 0, 100, -0.5));
    EXPECT_NEAR(end[end_east], 600 / std::tan(0.5), 1e-8);
    EXPECT_EQ(end[end_reflections], 1);
}

TEST_P(Rays, FollowCircularArcsUnderALinearGradient) {
    constexpr double gradient = 0.1;
    constexpr double elevation = 0.2;
    const std::vector<double> end = ends_of(one_ray(gradient, 0, 0, elevation));
    // The centres lie where the speed would be zero.
    const double depth = still_speed / gradient;
    const double hop = 2 * depth * std::tan(elevation);
    const double hops = std::floor(end[end_east] / hop);
    EXPECT_EQ(end[end_steps], 3000);
    EXPECT_GT(hops, 10);
    EXPECT_EQ(end[end_reflections], hops);
    const double from_centre = end[end_east] - (hops + 0.5) * hop;
    const double radius = depth / std::cos(elevation);
    EXPECT_NEAR(std::hypot(from_centre, end[end_height] + depth), radius, 0.05);
    const double seconds =
        ((2 * hops + 1) * std::atanh(std::sin(elevation)) + std::atanh(from_centre / radius)) / gradient;
    EXPECT_NEAR(end[end_seconds], seconds, 1e-4);
}

TEST_P(Rays, TurnBackWhereShearedWindMakesThemLevel) {
    constexpr double shear = 0.05;
    constexpr double elevation = 0.2;
    Scene scene = one_ray(0, 0, 0, elevation);
    for (int level = 0; level < scene.levels(); ++level) {
        scene.air[level * air_columns + air_wind_east] = shear * level * scene.spacing;
    }
    // The upward slowness falls steadily, to zero at the height that Snell's law gives.
    const double seconds_to_top = std::tan(elevation) / shear;
    scene.most_steps = static_cast<int>(seconds_to_top / scene.step_seconds);
    EXPECT_NEAR(ends_of(scene)[end_height], still_speed * (1 / std::cos(elevation) - 1) / shear, 0.05);
}

INSTANTIATE_TEST_SUITE_P(Variants, Rays,
                         testing::Values("trace_cpu", "trace_openmp", "trace_cuda", "trace_opencl"),
                         EachVariant::name);

TEST(ClearNight, TrapsAFewRaysAndItsEstimateKnowsWhich) {
    const Scene scene = clear_night(500);
    const std::vector<double> ends = ends_of(scene);
    int trapped = 0;
    double steps = 0;
    double misjudged_steps = 0;
    for (int ray = 0; ray < scene.rays(); ++ray) {
        const double taken = ends[ray * end_columns + end_steps];
        trapped += taken == scene.most_steps;
        steps += taken;
        misjudged_steps += std::abs(taken - scene.expected_steps[ray]);
    }
    EXPECT_GT(trapped, 10);
    EXPECT_LT(trapped, 50);
    EXPECT_LT(misjudged_steps, steps / 10);
}

TEST(ClearNight, GivesTheSameEndsHoweverItIsSplit) {
    const Scene scene = clear_night(150);
    const std::vector<double> unsplit = [&] {
        const tutti::OnlyVariant only("trace_cpu");
        return ends_of(scene);
    }();
    for (const std::string& variant : tutti::variants("trace")) {
        for (const tutti::Order order : {tutti::Order::as_given, tutti::Order::by_cost}) {
            SCOPED_TRACE(variant + (order == tutti::Order::by_cost ? " by cost" : " as given"));
            tutti::reset_stats();
            const tutti::OnlySplit only({{{"trace_openmp", 2}, {variant, 1}, {variant, 1}}, order});
            const std::vector<double> split = ends_of(scene);
            EXPECT_EQ(tutti::stats().split_calls, 1U);
            EXPECT_GE(tutti::stats().calls[variant], 2U);
            EXPECT_TRUE(std::ranges::equal(split, unsplit,
                                           [](double a, double b) { return std::abs(a - b) < 1e-4; }));
        }
    }
}

}  // namespace
