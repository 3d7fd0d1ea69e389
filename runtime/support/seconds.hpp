#pragma once

#include <limits>

namespace tutti::runtime {

/// A duration, or a moment on the steady clock.
using Seconds = double;

inline constexpr Seconds microsecond = 1e-6;
inline constexpr Seconds millisecond = 1e-3;
inline constexpr Seconds endless = std::numeric_limits<Seconds>::infinity();

}  // namespace tutti::runtime
