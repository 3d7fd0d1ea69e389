#include "perfmodel/roofline.hpp"

#include <algorithm>

namespace tutti::runtime {
namespace {

constexpr double giga = 1e9;

// The shares of the measured rates that variants are presumed to reach. Compilers vectorise few loops, and
// for an old instruction set unless told otherwise.
constexpr double share_of_peak_for_library = 0.6;
constexpr double share_of_peak_for_own_kernel = 0.2;
constexpr double share_of_scalar_rate_for_own_loop = 0.4;
constexpr double share_of_bandwidth = 0.7;

/// Most variants have more than one kernel, or barrier.
constexpr double launches_per_call = 1.5;
/// For a library to pick its kernel, or OpenMP to set up even a team of one.
constexpr Seconds cost_of_a_layer = 0.2 * microsecond;

/// Matrix units, and a device's cache, go beyond the rates that were measured.
constexpr double most_beyond_roof = 2;

}  // namespace

std::optional<Roofline> Roofline::of(const Description& platform, std::string_view device) {
    const Unit* unit = platform.unit(device);
    if (unit == nullptr || unit->numbers("triad_gb_s") == 0 || unit->numbers("float_gflop_s") == 0) {
        return std::nullopt;
    }
    const Numbers& numbers = unit->numbers;
    Roofline line;
    line.is_host_ = unit == &platform.cpu;
    line.launch_ = numbers("launch_us") * microsecond;
    line.measured_threads_ =
        line.is_host_
            ? std::max(numbers("measured_threads") > 0 ? numbers("measured_threads") : numbers("cores"), 1.0)
            : 1;
    const auto rate_of = [&](const std::string& name) {
        const double core = numbers("core_" + name);
        return Rate{(core > 0 ? core : numbers(name) / line.measured_threads_) * giga, numbers(name) * giga};
    };
    line.floats_ = rate_of("float_gflop_s");
    line.doubles_ = numbers("double_gflop_s") > 0 ? rate_of("double_gflop_s") : line.floats_;
    const Rate triad = rate_of("triad_gb_s");
    const Rate read = rate_of("read_gb_s");
    line.memory_ = {std::max(triad.core, read.core), std::max(triad.all, read.all)};
    const double scalar = numbers("core_scalar_gflop_s") * giga;
    line.core_scalar_flops_per_second_ = scalar > 0 ? scalar : line.doubles_.core;
    for (const Numbers& cache : line.is_host_ ? platform.cpu.caches : std::vector<Numbers>()) {
        if (cache("triad_gb_s") > 0) {
            // A virtual machine may have only a part of the cache that it is told of.
            const double found = cache("measured_bytes");
            line.caches_.push_back({found > 0 ? std::min(found, cache("bytes")) : cache("bytes"),
                                    std::max(cache("cores"), 1.0), cache("triad_gb_s") * giga});
        }
    }
    return line;
}

double Roofline::rate_with(Rate rate, int threads) const {
    return std::min(rate.core * threads, rate.all * std::max(threads / measured_threads_, 1.0));
}

double Roofline::bandwidth_for(double bytes, int threads) const {
    const auto holds = [&](const Level& cache) {
        return bytes <= cache.bytes * std::max(threads / cache.cores, 1.0);
    };
    const auto cache = std::ranges::find_if(caches_, holds);
    return std::max(rate_with(memory_, threads),
                    cache != caches_.end() ? cache->core_bytes_per_second * threads : 0);
}

Roof Roofline::roof(const Demand& demand, int threads) const {
    return {demand.flops / rate_with(demand.is_single_precision ? floats_ : doubles_, threads),
            demand.bytes / bandwidth_for(demand.bytes, threads)};
}

Seconds Roofline::least(const Demand& demand, int threads) const {
    return std::max(launch_with(threads), roof(demand, threads).seconds()) / most_beyond_roof;
}

Seconds Roofline::guess(const Demand& demand, int threads, Make make) const {
    const Roof limits = roof(demand, threads);
    const Rate scalar = {core_scalar_flops_per_second_, core_scalar_flops_per_second_ * measured_threads_};
    const Seconds own_code =
        is_host_ ? demand.flops / (share_of_scalar_rate_for_own_loop * rate_with(scalar, threads))
                 : limits.arithmetic / share_of_peak_for_own_kernel;
    const Seconds arithmetic = make.links_library ? limits.arithmetic / share_of_peak_for_library : own_code;
    const int layers = (make.links_library ? 1 : 0) + (make.is_openmp ? 1 : 0);
    return launches_per_call * launch_with(threads) + layers * cost_of_a_layer +
           std::max(arithmetic, limits.memory / share_of_bandwidth);
}

}  // namespace tutti::runtime
