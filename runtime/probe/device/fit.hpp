// The time of a copy as latency + bytes / bandwidth.
#pragma once

#include <optional>
#include <span>

#include "support/seconds.hpp"

namespace tutti::runtime::devices {

struct TimedCopy {
    double bytes = 0;
    Seconds took = 0;
};

struct Link {
    Seconds latency = 0;
    double bytes_per_second = 0;
};

/// Least squares of the relative errors, so that the largest copy does not decide the latency, which is never
/// below zero. Gives nothing unless there are two sizes, and the time grows with them.
std::optional<Link> fit_link(std::span<const TimedCopy> copies);

}  // namespace tutti::runtime::devices
