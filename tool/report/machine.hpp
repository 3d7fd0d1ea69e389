// What a probe found, as the numbers of a roofline and of a latency curve.
#pragma once

#include "report/learnt.hpp"

namespace tutti::tool::report {

struct RoofChart {
    struct Roof {
        std::string name;
        double gflop_s = 0;
        double gb_s = 0;
    };
    /// A variant at its largest sample, with the thread count that was fastest there.
    struct Reached {
        std::string interface;
        std::string variant;
        std::string place;
        int threads = 1;
        double flops_per_byte = 0;
        double gflop_s = 0;
        double share = 0;  ///< of the roofline for its threads, precision and working set
    };

    std::string device;
    std::vector<Roof> roofs;
    std::vector<Reached> reached;  ///< only by components that declare their flops
};

/// One for each kind of device that was measured.
std::vector<RoofChart> roof_charts_of(Learnt& learnt, const runtime::Description& platform);

struct Latency {
    double bytes = 0;
    Seconds seconds = 0;
};

/// Of a load, by the size of the working set. Empty if that was not measured.
std::vector<Latency> latencies_of(const runtime::Cpu& cpu);

}  // namespace tutti::tool::report
