// One tile's calls and their times, and the machine that they were timed on. docs/benchmarks.md gives the
// file.
#pragma once

#include <istream>
#include <map>
#include <string>
#include <vector>

namespace simulator {

struct Datum {
    std::string name;
    double bytes = 0;
    bool is_output = false;
};

struct Operation {
    std::string name;
    std::vector<std::size_t> reads;  ///< these two index the data
    std::vector<std::size_t> writes;
    /// By kind of place: on one core, and then on each kind of device. Infinite where it cannot run.
    std::vector<double> seconds;
};

/// Each device has its own, and both directions work at once.
struct Link {
    double latency_s = 0;
    double up_bytes_per_s = 1;
    double down_bytes_per_s = 1;
};

struct Pipeline {
    int cores = 1;
    std::vector<unsigned> devices;  ///< the kind of each, from 1
    int tiles = 1;
    int window = 1;
    Link link;
    std::vector<Datum> data;
    std::vector<Operation> operations;         ///< in program order
    std::map<std::string, double> measured_s;  ///< real makespans, by strategy

    unsigned kind_of(std::size_t space) const { return space == 0 ? 0 : devices[space - 1]; }
};

/// Throws a std::runtime_error that names the fault.
Pipeline read_pipeline(std::istream& json);

/// The analysis of nuclei, with published speed-ups and assumed times.
Pipeline built_in_pipeline();

/// Adds a device of a made-up kind: half as fast as the first on the whole, and best where that gains least.
Pipeline with_second_kind_of_device(Pipeline pipeline);

}  // namespace simulator
