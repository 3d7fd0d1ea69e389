#pragma once

#include <cstddef>
#include <cstdint>

namespace tutti::runtime::cpu {

/// A linear congruential generator: cheap enough for a timed loop, and with no stride for a prefetcher.
class Random {
public:
    Random() = default;
    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// For a bound of up to 2^32. Only the high bits are used, as the low ones have short periods.
    std::size_t below(std::size_t bound) {
        state_ = state_ * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::size_t>(((state_ >> 32U) * bound) >> 32U);
    }

private:
    std::uint64_t state_ = 0;
};

}  // namespace tutti::runtime::cpu
