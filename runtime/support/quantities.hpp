// Numbers as people read them.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "support/seconds.hpp"

namespace tutti::runtime {

/// Such as "1 point" and "2 points".
inline std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

inline std::string size_text(double size) {
    return size == std::round(size) && size < 1e12 ? fmt::format("{:.0f}", size)
                                                   : fmt::format("{:.3g}", size);
}

inline std::string time_text(Seconds seconds) {
    for (const auto& [unit, scale] : {std::pair{"ns", 1e9}, {"µs", 1e6}, {"ms", 1e3}}) {
        if (seconds * scale < 999.5) {
            return fmt::format("{:.3g} {}", seconds * scale, unit);
        }
    }
    return seconds < 999.5 ? fmt::format("{:.3g} s", seconds) : size_text(seconds) + " s";
}

inline constexpr std::array byte_units = {"B", "KiB", "MiB", "GiB", "TiB"};

/// As in "48 KiB" or "1.5 MiB".
template <class Number>
std::string bytes_text(Number bytes) {
    auto amount = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < byte_units.size(); ++unit) {
        amount /= 1024;
    }
    return amount < 999.5 ? fmt::format("{:.3g} {}", amount, byte_units[unit])
                          : fmt::format("{:.0f} {}", amount, byte_units[unit]);
}

}  // namespace tutti::runtime
