#include "probe/cpu/chain.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

namespace tutti::runtime::cpu {
namespace {

class ChainTest : public testing::Test {
protected:
    Region region() { return std::as_writable_bytes(std::span(storage_)); }

    /// The offsets in bytes that one lap visits.
    std::vector<std::ptrdiff_t> lap_of(const Chain& chain) {
        std::vector<std::ptrdiff_t> offsets;
        Link* link = chain.start();
        for (std::size_t load = 0; load < chain.links(); ++load, link = follow(link, 1)) {
            offsets.push_back(reinterpret_cast<std::byte*>(link) - region().data());
        }
        EXPECT_EQ(link, chain.start());
        return offsets;
    }

private:
    std::vector<Link> storage_ = std::vector<Link>(256 * kibibyte / sizeof(Link));
};

TEST_F(ChainTest, IsOneCycleThroughAllLinesAtEverySize) {
    Chain chain(region(), 64);
    for (const std::size_t bytes : {64, 128, 5 * 1024, 48 * 1024, 256 * 1024, 1024 * 1024}) {
        chain.grow_to(bytes);
        std::vector<std::ptrdiff_t> lines;
        for (std::size_t offset = 0; offset < std::min(bytes, region().size()); offset += 64) {
            lines.push_back(static_cast<std::ptrdiff_t>(offset));
        }
        std::vector<std::ptrdiff_t> lap = lap_of(chain);
        std::ranges::sort(lap);
        EXPECT_EQ(lap, lines) << bytes << " bytes";
    }
}

TEST_F(ChainTest, HasNoStrideToFollow) {
    Chain chain(region(), 64);
    chain.grow_to(region().size());
    const std::vector<std::ptrdiff_t> lap = lap_of(chain);
    std::map<std::ptrdiff_t, std::size_t> strides;
    for (std::size_t load = 1; load < lap.size(); ++load) {
        ASSERT_LT(++strides[lap[load] - lap[load - 1]], 12);
    }
}

TEST_F(ChainTest, ComesToEachBlockByItsDetour) {
    Chain chain(region(), 1024);
    chain.grow_to(region().size());
    const std::vector<std::ptrdiff_t> blocks = lap_of(chain);
    chain.add_detours(32);
    std::vector<std::ptrdiff_t> expected;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        expected.insert(expected.end(), {blocks[index], blocks[(index + 1) % blocks.size()] + 32});
    }
    EXPECT_EQ(lap_of(chain), expected);
}

TEST_F(ChainTest, RefusesToTimeABrokenCycle) {
    Chain chain(region(), 64);
    chain.grow_to(4096);

    Link* const link = follow(chain.start(), 5);
    link->next = link;
    EXPECT_THROW(chain.time_load(1000, {microsecond, 1}), std::runtime_error);
}

}  // namespace
}  // namespace tutti::runtime::cpu
