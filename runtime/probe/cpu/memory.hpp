// Large working sets: how much may be taken, and placing it near the threads that use it.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "probe/cpu/team.hpp"

namespace tutti::runtime::cpu {

inline constexpr std::size_t kibibyte = 1024;
inline constexpr std::size_t mebibyte = 1024 * kibibyte;
inline constexpr std::size_t small_page_bytes = 4 * kibibyte;

/// What can be taken without swapping, and without passing the limit of a cgroup or of the address space.
/// /proc and /sys are looked for under `root`.
std::size_t spare_memory_bytes(const std::string& root = "");

using Region = std::span<std::byte>;

template <class Element>
std::span<Element> elements_of(Region region) {
    return {reinterpret_cast<Element*>(region.data()), region.size() / sizeof(Element)};
}

/// Touched memory, in huge pages where the system gives them: misses of the TLB would blur the caches' steps.
/// Touching can be very slow in a virtual machine. It stops when `patience` is spent, with smaller regions.
class Memory {
public:
    /// One region, which the whole team touches.
    static Memory in_common(Team& team, std::size_t bytes, Seconds patience);
    /// A region for each member, which touches it. They are equal, and have about `bytes` together.
    static Memory in_slices(Team& team, std::size_t bytes, Seconds patience);

    const std::vector<Region>& regions() const { return regions_; }
    std::size_t bytes() const { return regions_.size() * regions_[0].size(); }

private:
    Region map(std::size_t bytes);

    std::shared_ptr<void> mapping_;
    std::vector<Region> regions_;
};

}  // namespace tutti::runtime::cpu
