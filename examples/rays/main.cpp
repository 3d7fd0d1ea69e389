// How much of a sound stays near the ground on a clear night, and which way it goes.
#include <tutti/runtime.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "ray.h"
#include "scene.hpp"

namespace {

constexpr long most_rays = 20'000'000;
constexpr long most_passes = 1'000'000;

/// Zero if it is no whole number from 1 to `most`.
int count_from(const char* text, long most) {
    char* end = nullptr;
    const long count = std::strtol(text, &end, 10);
    return *end == '\0' && count >= 1 && count <= most ? static_cast<int>(count) : 0;
}

void print_fates(const Scene& scene, const std::vector<double>& ends) {
    double steps = 0;
    double reflections = 0;
    double farthest = 0;
    int trapped = 0;
    int downwind = 0;
    for (const double* end = ends.data(); end != ends.data() + ends.size(); end += end_columns) {
        const bool is_trapped = end[end_steps] == scene.most_steps;
        trapped += is_trapped;
        downwind += is_trapped && end[end_east] > 0;
        steps += end[end_steps];
        reflections += end[end_reflections];
        farthest = std::max(farthest, std::hypot(end[end_east], end[end_north]));
    }
    std::printf("rays %d\ntrapped %d\ntrapped_downwind %d\n", scene.rays(), trapped, downwind);
    std::printf("farthest_metres %.1f\nreflections %.0f\nsteps %.0f\n", farthest, reflections, steps);
}

void print_what_ran() {
    const tutti::Stats stats = tutti::stats();
    for (const auto& [variant, calls] : stats.calls) {
        std::printf("calls %s %llu\n", variant.c_str(), static_cast<unsigned long long>(calls));
    }
    std::printf("split_calls %llu\n", static_cast<unsigned long long>(stats.split_calls));
    if (stats.split_calls > 0) {
        std::printf("order %s\n", stats.latest_split.order == tutti::Order::by_cost ? "by_cost" : "as_given");
        for (const tutti::Part& part : stats.latest_split.parts) {
            std::printf("part %s %.3f\n", part.variant.c_str(), part.share);
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    const int rays = argc > 1 ? count_from(argv[1], most_rays) : 10'000;
    const int passes = argc > 2 ? count_from(argv[2], most_passes) : 10;
    if (argc > 3 || rays == 0 || passes == 0) {
        std::fprintf(stderr, "usage: rays [RAYS [PASSES]], whole numbers from 1 to %ld and to %ld\n",
                     most_rays, most_passes);
        return 2;
    }
    try {
        const Scene scene = clear_night(rays);
        std::vector<double> ends;
        std::chrono::duration<double> last_pass{};
        for (int pass = 0; pass < passes; ++pass) {
            const auto start = std::chrono::steady_clock::now();
            scene.trace_into(ends);
            last_pass = std::chrono::steady_clock::now() - start;
        }
        print_fates(scene, ends);
        std::printf("seconds %.6f\n", last_pass.count());
        print_what_ran();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "rays: error: %s\n", error.what());
        return 1;
    }
}
