#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "components.hpp"
#include "each_variant.hpp"

namespace {

using Bits = std::vector<std::uint32_t>;

Bits bits_of(const std::vector<float>& keys) {
    Bits bits(keys.size());
    std::ranges::transform(keys, bits.begin(), [](float key) { return std::bit_cast<std::uint32_t>(key); });
    return bits;
}

Bits reference(std::vector<float> keys) {
    std::sort(keys.begin(), keys.end(), [](float a, float b) { return std::is_lt(std::strong_order(a, b)); });
    return bits_of(keys);
}

class Sort : public EachVariant {
protected:
    /// Each key has the bits of `fixed`, and any of those in `free`.
    std::vector<float> keys_with(std::size_t n, std::uint32_t free = ~0U, std::uint32_t fixed = 0) {
        std::vector<float> keys(n);
        std::ranges::generate(keys, [&] {
            return std::bit_cast<float>(static_cast<std::uint32_t>((random_() & free) | fixed));
        });
        return keys;
    }

    static void check(const std::vector<float>& keys) {
        std::vector<float> sorted(keys.size() + 1, 7);
        ::sort(static_cast<int>(keys.size()), keys, sorted);
        EXPECT_EQ(sorted.back(), 7);
        sorted.pop_back();
        EXPECT_EQ(bits_of(sorted), reference(keys)) << keys.size() << " keys";
    }
};

TEST_P(Sort, SortsEverySize) {
    // The sizes at which some variant changes its method.
    for (const int n : {1, 64, 1280, 2048, 2176, 4352, 8704, 16384}) {
        for (const int step : {-1, 0, 1}) {
            check(keys_with(n + step));
        }
    }
    check(keys_with(2'300'001));
}

TEST_P(Sort, PutsSpecialValuesInTotalOrder) {
    // Zero, the least subnormal, one, infinity, and signalling and quiet NaNs.
    const std::array<std::uint32_t, 7> special{0,          1,          0x3f800000, 0x7f800000,
                                               0x7f800001, 0x7fc00000, 0x7fffffff};
    for (const int n : {40, 1000, 5000, 70'001}) {
        std::vector<float> keys = keys_with(n, 0x80000000);
        check(keys);
        for (float& key : keys) {
            key =
                std::bit_cast<float>(std::bit_cast<std::uint32_t>(key) | special[random_() % special.size()]);
        }
        check(keys);
    }
}

TEST_P(Sort, SortsKeysThatCrowdTogether) {
    for (const int n : {300, 40'000, 600'000}) {
        check(keys_with(n, 0, 0xbf800000));
        check(keys_with(n, 0x007fffff, 0xbf800000));
        std::vector<float> keys = keys_with(n, 0xfff, 0x3f800000);
        keys[n / 2] = -1e30F;
        check(keys);
        std::ranges::sort(keys, std::greater());
        check(keys);
    }
}

TEST_P(Sort, SortsOntoItsOwnKeys) {
    if (!runs_on_host()) {
        GTEST_SKIP() << "overlapping operands stay on the host";
    }
    for (const int n : {50, 3000, 600'000}) {
        for (const int offset : {0, 1, 2}) {
            std::vector<float> memory = keys_with(n + 2);
            const Bits expected = reference({memory.begin() + 1, memory.end() - 1});
            ::sort(n, memory.data() + 1, memory.data() + offset);
            EXPECT_EQ(bits_of({memory.begin() + offset, memory.begin() + offset + n}), expected);
        }
    }
}

TEST_P(Sort, TakesGrowingCallsWithoutWaiting) {
    std::deque<tutti::Vector<float>> keys;
    std::deque<tutti::Vector<float>> sorted;
    for (const int n : {100, 9000, 30'000, 200'000, 10'000}) {
        keys.emplace_back(keys_with(n));
        sorted.emplace_back(n);
    }
    for (std::size_t call = 0; call < keys.size(); ++call) {
        ::sort(static_cast<int>(keys[call].size()), keys[call], sorted[call]);
    }
    for (std::size_t call = 0; call < keys.size(); ++call) {
        EXPECT_EQ(bits_of(on_host(sorted[call])), reference(on_host(keys[call])));
    }
}

INSTANTIATE_TEST_SUITE_P(Library, Sort,
                         testing::Values("sort_cpu", "sort_openmp", "sort_cuda", "sort_opencl"),
                         EachVariant::name);

}  // namespace
