// Times Tutti's own choice against each variant forced, in one process and in turns.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cases.hpp"

/// Stands among the variants' names for a run in which Tutti chooses.
inline const std::string unforced = "Tutti";

struct Outcome {
    std::map<std::string, double> seconds;        ///< the median of each contender that ran
    std::map<std::string, std::uint64_t> chosen;  ///< calls by variant, in the unforced runs

    /// The time of the fastest forced variant.
    double oracle_seconds() const;
};

/// Runs the cases of one series, in their order.
class Contest {
public:
    /// `case_seconds` is how long to go on repeating a case, once each contender has had three timed runs.
    Contest(std::vector<std::string> contenders, double case_seconds);

    /// Throws if the contenders' results differ.
    Outcome run(const Case& problem);

private:
    void drop_laggards(const Outcome& outcome);

    std::vector<std::string> contenders_;
    double case_seconds_;
    std::map<std::string, double> worst_lags_;  ///< over the rungs so far, as multiples of the oracle's time
};
