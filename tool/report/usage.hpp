// What a trace adds up to, for each component and each of its variants.
#pragma once

#include <map>

#include "report/trace.hpp"

namespace tutti::tool::report {

/// Some slices together. It counts in a double, since counts are mostly divided.
struct Tally {
    double count = 0;
    Seconds seconds = 0;
    double bytes = 0;

    void add(const Slice& slice) { *this += {1, slice.duration, slice.bytes}; }
    void operator+=(const Tally& more) {
        count += more.count;
        seconds += more.seconds;
        bytes += more.bytes;
    }
};

/// A variant on one kind of device.
struct Runner {
    std::string variant;
    std::string device;  ///< as the models name it

    auto operator<=>(const Runner&) const = default;
};

/// Calls that were predicted about alike, and took about as long. The times are geometric means.
struct Cluster {
    Seconds predicted = 0;
    Seconds actual = 0;
    double count = 0;
};

/// Over the calls that had a prediction, first runs and failures apart.
struct Accuracy {
    static constexpr double tolerated_factor = 2;
    /// Reading the clock and writing the trace blur any less.
    static constexpr Seconds tolerated_seconds = 1 * runtime::microsecond;
    /// A device's own clock misses the launch and the wait, which a prediction includes.
    static constexpr Seconds tolerated_launch = 15 * runtime::microsecond;

    double count = 0;
    double misses = 0;           ///< beyond both tolerances
    Seconds missed_seconds = 0;  ///< by how much those were off, in all
    double median_ratio = 0;     ///< of actual over predicted time
    std::vector<Cluster> clusters;
};

struct RunnerUsage {
    Tally calls;
    Seconds median = 0;
    Seconds median_wait = 0;
    Accuracy accuracy;
};

struct Usage {
    static constexpr Seconds tiny = 1 * runtime::microsecond;

    std::map<Runner, RunnerUsage> runners;
    Tally calls;
    Tally parts;
    Tally forced;       ///< or run for training, so not chosen
    Tally unpredicted;  ///< chosen with no sample to go by
    Tally tiny_calls;
    Tally failed;
    std::string first_error;
    Tally prepared;

    Tally trials;
    /// Beyond the median of the ordinary calls with the same context. Trials that have none such add nothing.
    Seconds lost_to_trials = 0;

    Tally copies;
    Tally pointer_copies;
    Tally pointer_calls;  ///< that those were for
    Tally fetches;        ///< of containers, to the host, for its calls there
    Tally host_calls;
};

struct DeviceUsage {
    Tally calls;
    Seconds busy = 0;  ///< while any such device ran a call
    /// Downloads of containers that no call on the host asked for: evictions, and the program's own accesses,
    /// which the device's call may have foreseen.
    Tally own_downloads;
    /// Of containers, in sizes that were so downloaded earlier.
    Tally returns;
    Words returned_operands;  ///< the first few, such as "y of saxpy"
};

struct Totals {
    std::map<std::string, Usage> components;
    std::map<std::string, DeviceUsage> devices;
    Tally calls;  ///< the time of nested ones counts once
    Tally copies;
};

Runner runner_of(const Kind& kind);
Totals totals_of(const Trace& trace);

/// The one that took longest comes first.
Words components_by_time(const Totals& totals);

}  // namespace tutti::tool::report
