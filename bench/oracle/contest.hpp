// Times Tutti's own choice against each variant forced, in one process and in turns.
#pragma once

#include <map>

#include "run.hpp"

struct Outcome {
    std::map<std::string, double> seconds;  ///< the median of each contender that ran
    std::string fastest;                    ///< of the forced variants
    std::string chosen;                     ///< by Tutti
    /// Of the oracle's speed: the median, over the rounds, of the fastest variant's time over Tutti's.
    double share = 0;
};

/// The variants that are still worth timing, as one interface's problems grow.
class Field {
public:
    explicit Field(Kernel kernel) : variants_(tutti::variants(name_of(kernel))) {}

    const std::vector<std::string>& variants() const { return variants_; }
    /// Takes the times of one problem, and drops a host variant that has lost for good.
    void note(const std::map<std::string, double>& seconds);

private:
    std::vector<std::string> variants_;
    std::map<std::string, int> defeats_;  ///< in a row
};

/// Repeats rounds until the share is steady, or for `most_seconds`. Throws if results differ.
Outcome hold_contest(Run& run, const std::vector<std::string>& variants, bool compares, double most_seconds);
