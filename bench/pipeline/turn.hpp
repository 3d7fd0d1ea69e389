// A contender's turn: a warm-up, and then timed runs.
#pragma once

#include <vector>

#include "workload.hpp"

/// Where the work of some runs went.
struct Usage {
    void add_calls(double count, double operand_bytes, bool is_on_gpu) {
        calls += count;
        bytes += count * operand_bytes;
        gpu_calls += is_on_gpu ? count : 0;
        gpu_bytes += is_on_gpu ? count * operand_bytes : 0;
    }

    double calls = 0;
    double gpu_calls = 0;
    double bytes = 0;  ///< of the calls' operands
    double gpu_bytes = 0;
    double bytes_uploaded = 0;
    double bytes_downloaded = 0;
};

class CountingSlots : public Slots {
public:
    /// Waits, and adds what has happened since it was last asked.
    virtual void move_counts_to(Usage& usage) = 0;
};

/// Of all of a contender's turns.
struct Record {
    std::vector<double> seconds;
    Usage usage;
};

inline void take_turn(const Workload& workload, CountingSlots& slots, Record& record) {
    constexpr int most_runs = 3;
    constexpr double enough_seconds = 0.7;
    workload.run(slots, workload.tiles_to_warm_up());
    Usage untimed;
    slots.move_counts_to(untimed);
    double spent = 0;
    for (int run = 0; run < most_runs && spent < enough_seconds; ++run) {
        spent += record.seconds.emplace_back(workload.run(slots, workload.tiles));
    }
    slots.move_counts_to(record.usage);
}
