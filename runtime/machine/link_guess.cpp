#include "machine/link_guess.hpp"

#include <starpu.h>

namespace tutti::runtime {
namespace {

constexpr Seconds task = 10 * microsecond;
/// For StarPU to pass a request for a copy through the device's worker.
constexpr Seconds request = 10 * microsecond;
constexpr Seconds usual_latency = 5 * microsecond;

/// The relay's four threads compete for memory, and give about this many times the driver's one.
constexpr double gain_of_relay = 2.5;

/// In bytes a second, for as many bytes up as down; zero unless both were measured.
double both_ways(const Unit& probed, const std::string& memory) {
    const double up = probed.numbers(memory + "upload_gb_s");
    const double down = probed.numbers(memory + "download_gb_s");
    return up > 0 && down > 0 ? 2e9 / (1 / up + 1 / down) : 0;
}

}  // namespace

Link::Guess guess_link(const Space::Facts& space, const Unit* probed, int cores, bool may_measure) {
    if (space.kind == SpaceKind::host) {
        return {.task = task};
    }
    const bool has_relay = space.kind == SpaceKind::cuda && cores > 4;
    if (const double pageable = probed != nullptr ? both_ways(*probed, "") : 0; pageable > 0) {
        const double pinned = std::max(both_ways(*probed, "pinned_"), pageable);
        return {request + probed->numbers("copy_latency_us") * microsecond, pinned, pageable, task,
                has_relay ? std::min(pinned, gain_of_relay * pageable) : 0};
    }
    // StarPU measures pinned memory, in megabytes a second.
    const double measured = starpu_transfer_bandwidth(STARPU_MAIN_RAM, space.node) * 1e6;
    const double pinned = may_measure && measured > 1e7 && measured < 1e13 ? measured : 8e9;
    const double pageable = std::min(pinned, 6e9);
    return {request + usual_latency, pinned, pageable, task,
            has_relay ? std::min(pinned, gain_of_relay * pageable) : 0};
}

}  // namespace tutti::runtime
