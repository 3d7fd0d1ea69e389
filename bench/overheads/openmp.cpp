// An OpenMP variant through Tutti, against a direct call with as many threads.
#include <omp.h>

#include <array>
#include <cstdio>
#include <functional>

#include "../common/timing.hpp"
#include "components.hpp"
#include "parts.hpp"
#include "variants.hpp"

namespace {

constexpr double target = 1.05;

struct Way {
    std::function<void()> call;
    std::vector<double> seconds{};

    /// The first calls wake this way's team, and let the last way's fall asleep.
    void time(int calls) {
        const auto batch = [this](int count) {
            for (int i = 0; i < count; ++i) {
                call();
            }
            tutti::wait();
        };
        batch(calls / 2 + 1);
        seconds.push_back(seconds_of([&] { batch(calls); }) / calls);
    }
};

/// The team that Tutti grants on an idle machine.
int granted_threads() {
    std::vector<double> x(1 << 16, 1.0);
    largest_team = 0;
    work(100, static_cast<int>(x.size()), x);
    return largest_team;
}

}  // namespace

void bench_openmp(Effort effort) {
    const tutti::OnlyVariant only("work_openmp");
    const int threads = granted_threads();
    omp_set_num_threads(threads);
    const int n = 1024 * threads;
    // Where the data lies changes the kernel's time by some percent, so all ways use the same memory. No
    // device takes part, so it is always current.
    tutti::Vector<double> container(n, 1.0);
    double* const pointer = [&] {
        const tutti::View<double> view = container.write();
        return view.data();
    }();

    std::printf("\nopenmp: %d threads; microseconds a call; the target is at most %.2f times a direct call\n",
                threads, target);
    std::printf("%9s %9s %6s %9s %6s %9s %6s\n", "direct", "pointers", "ratio", "waiting", "ratio", "chain",
                "ratio");
    for (const double duration : {50e-6, 200e-6, 1e-3, 5e-3, 20e-3}) {
        const int passes = amount_taking(duration, 100, 1 << 24, [&](int amount) {
            return seconds_of([&] { work_openmp(amount, n, pointer); });
        });
        std::array<Way, 4> ways{{{[&] { work_openmp(passes, n, pointer); }},
                                 {[&] { work(passes, n, pointer); }},
                                 {[&] {
                                     work(passes, n, container);
                                     tutti::wait();
                                 }},
                                 {[&] { work(passes, n, container); }}}};
        const int calls = effort == Effort::full ? std::max(2, static_cast<int>(0.008 / duration)) : 1;
        for (std::size_t round = 0; round < (effort == Effort::full ? 25 : 1); ++round) {
            // Every other round runs backwards, so that no way always follows the same one.
            for (std::size_t turn = 0; turn < ways.size(); ++turn) {
                ways[round % 2 == 0 ? turn : (ways.size() - turn) % ways.size()].time(calls);
            }
        }
        double worst = 0;
        std::printf("%9.1f", median(ways[0].seconds) * 1e6);
        for (std::size_t way = 1; way < ways.size(); ++way) {
            // The machine's speed drifts, so each round is compared with its own direct call.
            std::vector<double> ratios(ways[way].seconds.size());
            std::ranges::transform(ways[way].seconds, ways[0].seconds, ratios.begin(), std::divides());
            std::printf(" %9.1f %6.3f", median(ways[way].seconds) * 1e6, median(ratios));
            worst = std::max(worst, median(ratios));
        }
        std::printf("  %s\n", verdict(worst, target));
    }
}
