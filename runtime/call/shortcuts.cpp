#include "call/shortcuts.hpp"

#include <algorithm>
#include <cmath>

namespace tutti::runtime {

void Shortcuts::keep(std::uint64_t key, std::size_t index, Seconds predicted) {
    if (index > most_variants) {
        return;
    }
    if (!owned_) {
        owned_ = std::make_unique<Table>();
        owned_->calls = std::vector<std::atomic<std::uint64_t>>(lanes * lane_length());
        owned_->calls_at_reset.resize(variant_count_);
        table_.store(owned_.get(), std::memory_order_release);
    }
    const auto microseconds =
        static_cast<std::uint64_t>(std::clamp(std::ceil(predicted / microsecond), 1.0, 255.0));
    owned_->slots[key % slots].store(key >> way_bits << way_bits | index << 8U | microseconds,
                                     std::memory_order_relaxed);
}

void Shortcuts::forget(std::uint64_t key) {
    if (find(key)) {
        owned_->slots[key % slots].store(0, std::memory_order_relaxed);
    }
}

std::uint64_t Shortcuts::calls_of(std::size_t variant) const {
    std::uint64_t sum = 0;
    for (std::size_t lane = 0; owned_ && lane < lanes; ++lane) {
        sum += owned_->calls[lane * lane_length() + variant].load(std::memory_order_relaxed);
    }
    return owned_ ? sum - owned_->calls_at_reset[variant] : 0;
}

void Shortcuts::reset_calls() {
    for (std::size_t variant = 0; owned_ && variant < variant_count_; ++variant) {
        owned_->calls_at_reset[variant] += calls_of(variant);
    }
}

}  // namespace tutti::runtime
