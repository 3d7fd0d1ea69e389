// A pointer chase. Each load gives the address of the next, so their latencies add up, and the order is
// shuffled, since prefetchers follow strides.
#pragma once

#include "probe/cpu/memory.hpp"
#include "probe/cpu/random.hpp"

namespace tutti::runtime::cpu {

struct Link {
    Link* next;
};

/// Gives where that many loads lead.
Link* follow(Link* from, std::size_t loads);

/// One cycle through links that stand `spacing_bytes` apart from the start of a region.
class Chain {
public:
    Chain(Region region, std::size_t spacing_bytes);

    /// Each new link goes in after a random one. So the order is uniformly shuffled at every size, and a
    /// whole curve costs only the making of its longest chain.
    void grow_to(std::size_t bytes);
    /// Makes the chain come to each link by way of a new one, that far after it. It cannot grow after this.
    void add_detours(std::size_t offset_bytes);

    Link* start() const { return link_at(0); }
    std::size_t links() const { return links_; }

    /// Walks up to `most_warming_loads` first. Throws if whole laps do not end where they began, or if the
    /// walk leaves the chain.
    Figure time_load(std::size_t most_warming_loads, const Effort& effort);

private:
    Link* link_at(std::size_t offset_bytes) const { return reinterpret_cast<Link*>(&region_[offset_bytes]); }

    Region region_;
    std::size_t spacing_bytes_;
    std::size_t links_ = 1;
    Link* position_;  ///< a walk goes on from the last, so as not to meet the lines that it has just fetched
    Random random_;
};

}  // namespace tutti::runtime::cpu
