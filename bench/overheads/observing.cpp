// What explanations and a trace add to a call.
#include <unistd.h>

#include <array>
#include <cstdio>
#include <filesystem>

#include "../common/timing.hpp"
#include "components.hpp"
#include "parts.hpp"

namespace {

constexpr int size = 256;

struct Case {
    const char* title;
    const char* variant;
    int calls;
    bool on_pointers;
};

struct Mode {
    const char* explain;
    std::string trace;
};

double seconds_per_call(const Case& one, const Mode& mode) {
    tutti::shutdown();
    setenv("TUTTI_EXPLAIN", mode.explain, 1);
    setenv("TUTTI_TRACE", mode.trace.c_str(), 1);
    const tutti::OnlyVariant only(one.variant);
    std::vector<double> plain(size, 1.0);
    tutti::Vector<double> contained(size, 1.0);
    const auto batch = [&](int calls) {
        for (int call = 0; call < calls; ++call) {
            one.on_pointers ? touch(size, plain) : touch(size, contained);
        }
        tutti::wait();
    };
    batch(one.calls / 5);
    return seconds_of([&] { batch(one.calls); }) / one.calls;
}

}  // namespace

void bench_observing(Effort effort) {
    const int calls = effort == Effort::full ? 50'000 : 500;
    std::vector<Case> cases = {{"host, on a pointer", "touch_cpu", calls, true},
                               {"host, on a container", "touch_cpu", calls, false}};
    if (std::ranges::count(tutti::variants("touch"), "touch_cuda") > 0) {
        cases.push_back({"CUDA, in a chain", "touch_cuda", calls / 10, false});
    }
    const std::filesystem::path trace =
        std::filesystem::temp_directory_path() / ("tutti-trace-" + std::to_string(getpid()) + ".json");
    const std::array<Mode, 3> modes = {{{"off", "off"}, {"on", "off"}, {"off", trace}}};

    std::puts("\nobserving: microseconds for an empty call");
    std::printf("%-22s %9s %9s %9s\n", "variant", "neither", "explained", "traced");
    for (const Case& one : cases) {
        std::array<std::vector<double>, modes.size()> seconds;
        for (int round = 0; round < (effort == Effort::full ? 3 : 1); ++round) {
            for (std::size_t mode = 0; mode < modes.size(); ++mode) {
                seconds[mode].push_back(seconds_per_call(one, modes[mode]));
            }
        }
        std::printf("%-22s %9.3f %9.3f %9.3f\n", one.title, median(seconds[0]) * 1e6,
                    median(seconds[1]) * 1e6, median(seconds[2]) * 1e6);
    }
    tutti::shutdown();
    std::filesystem::remove(trace);
}
