// The hotspot example before and after `tutti rewrite`, against hand-written CUDA.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <vector>

#include "../common/timing.hpp"
#include "chip.h"
#include "tutti/runtime.h"

extern "C" {
decltype(simulate) simulate_unrewritten;
/// Null where CUDA cannot be built.
__attribute__((weak)) decltype(simulate) simulate_by_hand;
}

namespace {

class Chip {
public:
    explicit Chip(int side)
        : side_(side),
          power_(static_cast<std::size_t>(side) * side),
          kelvins_(power_.size()),
          spare_(power_.size()) {}

    /// From the host's memory to the result there.
    double seconds(decltype(simulate)* way, int steps) {
        lay_out_chip(side_, side_, power_.data(), kelvins_.data());
        tutti::reset_stats();
        return seconds_of(
            [&] { result_ = way(side_, side_, steps, power_.data(), kelvins_.data(), spare_.data()); });
    }

    std::vector<float> result() const { return {result_, result_ + power_.size()}; }
    double arrays_in(std::uint64_t bytes) const {
        return static_cast<double>(bytes) / static_cast<double>(power_.size() * sizeof(float));
    }

private:
    int side_;
    std::vector<float> power_;
    std::vector<float> kelvins_;
    std::vector<float> spare_;
    const float* result_ = nullptr;
};

/// Says whether the results agree.
bool compare(int side, int steps, decltype(simulate)* baseline, bool times_unrewritten) {
    constexpr int rounds = 3;
    Chip chip(side);
    chip.seconds(baseline, steps);
    const std::vector<float> expected = chip.result();
    std::vector<double> ours;
    std::vector<double> theirs;
    std::uint64_t most_uploaded = 0;
    bool agrees = true;
    const auto is_close = [](float one, float other) { return std::abs(one - other) < 1e-4F * other; };
    for (int round = 0; round < rounds; ++round) {
        theirs.push_back(chip.seconds(baseline, steps));
        ours.push_back(chip.seconds(simulate, steps));
        most_uploaded = std::max(most_uploaded, tutti::stats().bytes_uploaded);
        agrees = agrees && std::ranges::equal(chip.result(), expected, is_close);
    }
    const double ratio = median(ours) / median(theirs);
    std::printf("%6d %6d %10.1f %10.1f %6.3f %-6s %8.2f", side, steps, median(ours) * 1e3,
                median(theirs) * 1e3, ratio, ratio <= 1.1 ? "met" : "MISSED", chip.arrays_in(most_uploaded));
    if (times_unrewritten) {
        std::printf(" %12.1f", chip.seconds(simulate_unrewritten, steps) * 1e3);
    }
    std::puts(agrees ? "" : "  THE RESULTS DIFFER");
    return agrees;
}

}  // namespace

int main(int argc, char** argv) {
    const bool is_quick = argc == 2 && std::strcmp(argv[1], "--quick") == 0;
    if (argc > 1 && !is_quick) {
        std::fputs("usage: hotspot-bench [--quick]\n", stderr);
        return 2;
    }
    const bool has_gpu =
        simulate_by_hand != nullptr && std::ranges::count(tutti::variants("diffuse"), "diffuse_cuda") > 0;
    if (!has_gpu && !is_quick) {
        std::puts("hotspot skipped: no CUDA device");
        return 0;
    }
    std::printf(
        "\nhotspot, in milliseconds; the target is 1.1 times hand-written CUDA, and two arrays uploaded\n"
        "%6s %6s %10s %10s %13s %8s %12s\n",
        "side", "steps", "rewritten", has_gpu ? "CUDA" : "unrewritten", "ratio", "uploaded", "unrewritten");
    if (is_quick) {
        return compare(33, 7, has_gpu ? simulate_by_hand : simulate_unrewritten, true) ? 0 : 1;
    }
    bool agrees = true;
    for (const int side : {4096, 8192}) {
        for (const int steps : {200, 1000, 5000}) {
            agrees = compare(side, steps, simulate_by_hand, steps == 200) && agrees;
        }
    }
    return agrees ? 0 : 1;
}
