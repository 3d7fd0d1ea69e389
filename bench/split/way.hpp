// A way to make a call, and the timing of it.
#pragma once

#include <tutti/runtime.h>

#include <string>
#include <vector>

#include "workload.hpp"

/// The host's part comes first, and the device takes the rest in equal chunks.
struct Cut {
    std::string host_variant;
    std::string device_variant;
    tutti::Order order = tutti::Order::as_given;
    int chunks = 1;
    double host_share = 0;

    tutti::Split split() const;
    auto operator<=>(const Cut&) const = default;
};

/// With no parts it is Tutti's own choice, and with one it is that variant alone, unsplit.
using Way = tutti::Split;

inline Way alone(const std::string& variant) {
    return {{{variant, 1}}};
}

/// As in "openmp 25%, 4 x cuda 75%, by cost".
std::string describe(const Way& way);
std::string short_name(const std::string& variant);
std::string percent(double share);

double time_call(Job& job, const Way& way);

/// A call to move the data and wake the threads, and then the median of as many as fill `seconds`: at least
/// `fewest`, unless one takes longer than `hopeless_seconds`.
double time_turn(Job& job, const Way& way, double seconds, std::size_t fewest, double hopeless_seconds);

/// Tutti's own choice: that of the middling call of three, since any one may be a trial.
Way observe_choice(Job& job);
