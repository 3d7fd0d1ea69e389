#include "probe/cpu/chain.hpp"

#include <algorithm>

#include "probe/cpu/workbench.hpp"
#include "support/clock.hpp"

namespace tutti::runtime::cpu {

Link* follow(Link* from, std::size_t loads) {
#pragma GCC unroll 8
    for (; loads > 0; --loads) {
        from = static_cast<volatile Link*>(from)->next;
    }
    return from;
}

Chain::Chain(Region region, std::size_t spacing_bytes)
    : region_(region), spacing_bytes_(spacing_bytes), position_(start()) {
    start()->next = start();
}

void Chain::grow_to(std::size_t bytes) {
    constexpr std::size_t links_ahead = 32;
    Random foresight = random_;
    for (std::size_t ahead = 0; ahead < links_ahead; ++ahead) {
        foresight.below(1);
    }
    const std::size_t wanted = std::min(bytes, region_.size()) / spacing_bytes_;
    for (; links_ < wanted; ++links_) {
        __builtin_prefetch(link_at(foresight.below(std::min(links_ + links_ahead, wanted)) * spacing_bytes_),
                           1);
        Link* const before = link_at(random_.below(links_) * spacing_bytes_);
        Link* const added = link_at(links_ * spacing_bytes_);
        added->next = before->next;
        before->next = added;
    }
}

void Chain::add_detours(std::size_t offset_bytes) {
    for (std::size_t index = 0; index < links_; ++index) {
        Link* const link = link_at(index * spacing_bytes_);
        Link* const detour = link->next + offset_bytes / sizeof(Link);
        detour->next = link->next;
        link->next = detour;
    }
    links_ *= 2;
}

Figure Chain::time_load(std::size_t most_warming_loads, const Effort& effort) {
    constexpr std::size_t loads_in_a_repeat = 256;
    if (const std::size_t laps = std::min<std::size_t>(most_warming_loads / links_, 4); laps > 0) {
        check_result(follow(position_, laps * links_) == position_, "pointer chase");
    } else {
        position_ = follow(position_, most_warming_loads);
    }
    const Figure repeat = time_once(
        [&](std::size_t repeats) {
            const Seconds began = now();
            position_ = follow(position_, repeats * loads_in_a_repeat);
            return now() - began;
        },
        effort);
    check_result(position_ >= start() && position_ < start() + links_ * spacing_bytes_ / sizeof(Link),
                 "pointer chase");
    return scaled(repeat, 1.0 / loads_in_a_repeat);
}

}  // namespace tutti::runtime::cpu
