#include "probe/cpu/workbench.hpp"
#include "support/quantities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace tutti::runtime::cpu {

// Two working sets are alive at a time, so half of the spare memory stays spare.
Workbench::Workbench(Depth depth, std::size_t most_bytes)
    : depth_(depth), most_bytes_(std::min(most_bytes, spare_memory_bytes() / 4)) {}

Effort Workbench::effort() const {
    // Many short samples, so that most of them fit between the time slices of other programs.
    return {millisecond, is_full() ? 101 : 25};
}

std::vector<std::size_t> Workbench::one_and_all() const {
    if (processors_.cores() == 1) {
        return {1};
    }
    return {1, processors_.cores()};
}

std::vector<std::size_t> Workbench::thread_counts() const {
    if (!is_full()) {
        return one_and_all();
    }
    std::vector<std::size_t> counts;
    for (std::size_t count = 1; count < processors_.cores(); count *= 2) {
        counts.push_back(count);
    }
    counts.push_back(processors_.cores());
    if (processors_.threads().size() > processors_.cores()) {
        counts.push_back(processors_.threads().size());
    }
    return counts;
}

std::size_t Workbench::bytes_inside(std::size_t cache) const {
    const std::vector<Cache>& caches = processors_.caches();
    const std::size_t half = caches.at(cache).bytes / 2;
    // A virtual machine may get only a small part of a shared cache.
    return cache == 0 ? half : std::min(half, 4 * caches[cache - 1].bytes);
}

std::size_t Workbench::bytes_beyond_caches(std::size_t threads) const {
    const std::size_t cached = processors_.cached_bytes(processors_.first(threads));
    // The least size allows for caches that hwloc does not see.
    const std::size_t wanted =
        is_full() ? std::max(8 * cached, 1024 * mebibyte) : std::max(4 * cached, 256 * mebibyte);
    // Past this, the time to prepare the memory would grow with the caches and not shrink with the threads.
    const std::size_t affordable = (is_full() ? 2048 : 768) * mebibyte * threads;
    return std::min({wanted, affordable, most_bytes_});
}

Seconds Workbench::patience() const {
    return is_full() ? 3 : 0.7;
}

const Memory& Workbench::memory_of_one_core() {
    if (!memory_of_one_core_) {
        Team team(processors_, processors_.near_the_first());
        memory_of_one_core_ = Memory::in_common(team, bytes_beyond_caches(1), patience());
    }
    return *memory_of_one_core_;
}

Memory Workbench::memory_for(Team& team) {
    return team.size() == 1 ? memory_of_one_core()
                            : Memory::in_slices(team, bytes_beyond_caches(team.size()), patience());
}

std::string Workbench::warning_about(const Memory& memory, std::size_t threads) const {
    const std::size_t cached = processors_.cached_bytes(processors_.first(threads));
    if (memory.bytes() >= 2 * cached) {
        return "";
    }
    return fmt::format(" With {}, only {} could be had, against {} of caches.", label_of_threads(threads),
                       bytes_text(memory.bytes()), bytes_text(cached));
}

std::string label_of_threads(std::size_t threads) {
    return fmt::format("{} thread{}", threads, threads == 1 ? "" : "s");
}

void check_result(bool is_right, const char* kernel) {
    if (!is_right) {
        throw std::runtime_error(fmt::format("the {} kernel gave a wrong result", kernel));
    }
}

}  // namespace tutti::runtime::cpu
