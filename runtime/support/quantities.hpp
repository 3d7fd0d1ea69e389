// Numbers as people read them.
#pragma once

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "support/seconds.hpp"

namespace tutti::runtime {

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

/// As in "48 KiB" or "1.5 MiB".
inline std::string bytes_text(std::size_t bytes) {
    constexpr std::array units = {"B", "KiB", "MiB", "GiB", "TiB"};
    auto amount = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < units.size(); ++unit) {
        amount /= 1024;
    }
    return amount < 1000 ? fmt::format("{:.3g} {}", amount, units[unit])
                         : fmt::format("{:.0f} {}", amount, units[unit]);
}

}  // namespace tutti::runtime
