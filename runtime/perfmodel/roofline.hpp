// What a device's measured rates say of a call, before any variant has run (Williams, Waterman and
// Patterson).
#pragma once

#include <optional>

#include "perfmodel/demand.hpp"
#include "probe/description.hpp"
#include "support/seconds.hpp"

namespace tutti::runtime {

/// What can be told of a variant without running it.
struct Make {
    bool links_library = false;
    bool is_openmp = false;
};

/// The least times that the device's rates allow.
struct Roof {
    Seconds arithmetic = 0;
    Seconds memory = 0;

    Seconds seconds() const { return std::max(arithmetic, memory); }
};

class Roofline {
public:
    /// Nothing unless that device's bandwidth and arithmetic rate were measured.
    static std::optional<Roofline> of(const Description& platform, std::string_view device);

    Roof roof(const Demand& demand, int threads) const;
    /// What no variant is expected to beat.
    Seconds least(const Demand& demand, int threads) const;
    /// What such a variant is presumed to take.
    Seconds guess(const Demand& demand, int threads, Make make) const;

private:
    /// Per second, of one core and of all that were measured. A device is one core.
    struct Rate {
        double core = 0;
        double all = 0;
    };
    struct Level {
        double bytes = 0;
        double cores = 1;  ///< that share one
        double core_bytes_per_second = 0;
    };

    double rate_with(Rate rate, int threads) const;
    double bandwidth_for(double bytes, int threads) const;
    Seconds launch_with(int threads) const { return !is_host_ || threads > 1 ? launch_ : 0; }

    bool is_host_ = false;
    double measured_threads_ = 1;
    Rate floats_;
    Rate doubles_;
    Rate memory_;
    double core_scalar_flops_per_second_ = 0;
    std::vector<Level> caches_;
    Seconds launch_ = 0;
};

}  // namespace tutti::runtime
