#include "probe/device/fit.hpp"

#include <algorithm>

namespace tutti::runtime::devices {

std::optional<Link> fit_link(std::span<const TimedCopy> copies) {
    if (std::ranges::all_of(copies, [&](const TimedCopy& copy) { return copy.bytes == copies[0].bytes; })) {
        return std::nullopt;
    }
    const auto weighted_sum = [&](const auto& term) {
        double sum = 0;
        for (const TimedCopy& copy : copies) {
            sum += term(copy.bytes, copy.took) / (copy.took * copy.took);
        }
        return sum;
    };
    const auto slope_through = [&](const TimedCopy& pivot) {
        return weighted_sum(
                   [&](double bytes, Seconds took) { return (bytes - pivot.bytes) * (took - pivot.took); }) /
               weighted_sum(
                   [&](double bytes, Seconds) { return (bytes - pivot.bytes) * (bytes - pivot.bytes); });
    };
    const double weight = weighted_sum([](double, Seconds) { return 1.0; });
    const TimedCopy centre = {weighted_sum([](double bytes, Seconds) { return bytes; }) / weight,
                              weighted_sum([](double, Seconds took) { return took; }) / weight};
    const double seconds_per_byte = slope_through(centre);
    if (seconds_per_byte > 0) {
        const Seconds latency = centre.took - seconds_per_byte * centre.bytes;
        return latency >= 0 ? Link{latency, 1 / seconds_per_byte} : Link{0, 1 / slope_through({})};
    }
    return std::nullopt;
}

}  // namespace tutti::runtime::devices
