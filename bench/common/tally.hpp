#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

/// Sums up ratios, of which higher ones are better. Means are geometric, and need at least one case.
class Tally {
public:
    void add(double ratio, const std::string& name = {}) {
        if (ratios_.empty() || ratio < worst()) {
            worst_case_ = name;
        }
        ratios_.push_back(ratio);
    }

    int cases() const { return static_cast<int>(ratios_.size()); }
    int cases_below(double wanted) const {
        return static_cast<int>(std::ranges::count_if(ratios_, [=](double one) { return one < wanted; }));
    }

    /// With a cap of 1, lucky noise in one case cannot hide a loss in another.
    double mean(double cap = HUGE_VAL) const {
        double log_sum = 0;
        for (const double ratio : ratios_) {
            log_sum += std::log(std::min(ratio, cap));
        }
        return std::exp(log_sum / cases());
    }

    double worst() const { return std::ranges::min(ratios_); }
    const std::string& worst_case() const { return worst_case_; }

private:
    std::vector<double> ratios_;
    std::string worst_case_;
};
