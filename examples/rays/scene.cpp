#include "scene.hpp"

#include <algorithm>
#include <cmath>

#include "trace.hpp"

namespace {

/// The level at which sound is fastest downwind. A ray that gets past it is seldom turned back higher up.
const double* lid_of(const std::vector<double>& air) {
    const auto downwind = [](const double* level) {
        return level[air_speed] + std::hypot(level[air_wind_east], level[air_wind_north]);
    };
    const double* lid = air.data();
    for (const double* level = lid; level != air.data() + air.size(); level += air_columns) {
        lid = downwind(level) > downwind(lid) ? level : lid;
    }
    return lid;
}

/// Snell's law gives the ray's slope at the lid. With none it is trapped, and otherwise taken to be straight.
int estimate_steps(const Scene& scene, const double* source, const double* lid, const double* direction) {
    const auto wind_along = [&](const double* level) {
        return level[air_wind_east] * direction[0] + level[air_wind_north] * direction[1];
    };
    const double cosine = std::hypot(direction[0], direction[1]) * lid[air_speed] /
                          (source[air_speed] + wind_along(source) - wind_along(lid));
    if (cosine >= 1) {
        return scene.most_steps;
    }
    const double rise_a_step = std::sqrt(1 - cosine * cosine) * lid[air_speed] * scene.step_seconds;
    return static_cast<int>(std::min<double>(scene.most_steps, std::ceil(scene.top() / rise_a_step)));
}

}  // namespace

int Scene::levels() const {
    return static_cast<int>(air.size() / air_columns);
}

void Scene::aim(int count) {
    const double golden_angle = std::acos(-1.0) * (3 - std::sqrt(5.0));
    const double* lid = lid_of(air);
    const Layers layers = {air.data(), levels(), 1 / spacing};
    const double source[air_columns] = {sample_air(layers, air_speed, source_height).value,
                                        sample_air(layers, air_wind_east, source_height).value,
                                        sample_air(layers, air_wind_north, source_height).value};
    directions.clear();
    expected_steps.clear();
    for (int ray = 0; ray < count; ++ray) {
        const double up = (2.0 * ray + 1) / count - 1;
        const double across = std::sqrt(1 - up * up);
        const double direction[] = {across * std::cos(ray * golden_angle),
                                    across * std::sin(ray * golden_angle), up};
        directions.insert(directions.end(), direction, direction + 3);
        expected_steps.push_back(estimate_steps(*this, source, lid, direction));
    }
}

void Scene::trace_into(std::vector<double>& ends) const {
    ends.resize(expected_steps.size() * end_columns);
    trace(rays(), levels(), spacing, air.data(), source_height, step_seconds, most_steps, directions.data(),
          expected_steps.data(), ends.data());
}

Scene clear_night(int rays) {
    constexpr double ground_kelvin = 283;
    constexpr double inversion_kelvin = 3;
    constexpr double inversion_metres = 50;
    constexpr double lapse_kelvin_a_metre = 0.0065;
    constexpr double wind_aloft = 2;
    constexpr double speed_squared_a_kelvin = 401.9;  // of dry air
    Scene scene;
    for (int level = 0; level <= 100; ++level) {
        const double height = level * scene.spacing;
        const double aloft = 1 - std::exp(-height / inversion_metres);
        const double kelvin = ground_kelvin + inversion_kelvin * aloft - lapse_kelvin_a_metre * height;
        scene.air.insert(scene.air.end(),
                         {std::sqrt(speed_squared_a_kelvin * kelvin), wind_aloft * aloft, 0});
    }
    scene.aim(rays);
    return scene;
}
