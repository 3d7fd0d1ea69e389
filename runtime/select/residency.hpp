// Where an operand's copies are, and what its past says of its future.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "support/seconds.hpp"

namespace tutti::runtime {

/// A memory space: zero is the host, and each device has its own.
using SpaceId = unsigned;
inline constexpr SpaceId host_space = 0;

class Residency {
public:
    bool is_in(SpaceId space) const { return (copies_ & bit(space)) != 0; }
    bool is_on_a_device() const { return copies_ > bit(host_space); }
    SpaceId last_space() const { return last_space_; }
    bool last_used_on_device() const { return last_space_ != host_space; }
    /// A space that holds a copy.
    SpaceId source() const {
        return is_in(host_space) ? host_space : static_cast<SpaceId>(__builtin_ctzll(copies_));
    }

    /// The host read what the last writing call wrote, so it will probably read the next result too.
    bool is_read_back() const { return read_back_; }

    /// How many of `queued` calls one upload can be expected to serve before the host changes the data.
    std::uint32_t horizon(std::uint32_t queued) const {
        return uses_ >= last_run_ + std::uint64_t{1} ? queued : std::min(queued, last_run_);
    }

    void used_by_call(SpaceId space, bool writes) {
        if (writes) {
            read_back_ = read_back_ && !unread_result_;
            unread_result_ = true;
            if (space == host_space && is_on_a_device()) {
                end_run();
            }
        }
        copies_ = writes ? bit(space) : copies_ | bit(space);
        last_space_ = space;
        uses_ += uses_ < std::numeric_limits<std::uint32_t>::max() ? 1 : 0;
    }

    void read_by_host() {
        copies_ |= bit(host_space);
        read_back_ = read_back_ || unread_result_;
        unread_result_ = false;
    }

    void written_by_host() {
        read_by_host();
        copies_ = bit(host_space);
        last_space_ = host_space;
        end_run();
    }

    void evicted_from(SpaceId space) {
        copies_ &= ~bit(space);
        copies_ |= copies_ == 0 ? bit(host_space) : 0;
    }

    /// What calls have lost, net, because the data was not in `space`.
    Seconds regret(SpaceId space) const { return space == regret_space_ ? regret_ : 0; }

    void add_regret(SpaceId space, Seconds lost) {
        if (space == regret_space_ || lost > 0) {
            regret_ = std::max(0.0, regret(space) + lost);
            regret_space_ = space;
        }
    }

    void clear_regret() { regret_ = 0; }

private:
    static std::uint64_t bit(SpaceId space) { return std::uint64_t{1} << space; }

    void end_run() {
        last_run_ = uses_ > 0 ? uses_ : last_run_;
        uses_ = 0;
        regret_ = 0;
    }

    std::uint64_t copies_ = 1;
    SpaceId last_space_ = host_space;
    SpaceId regret_space_ = host_space;
    Seconds regret_ = 0;
    std::uint32_t uses_ = 0;  ///< calls since the host last changed the data
    std::uint32_t last_run_ = std::numeric_limits<std::uint32_t>::max();
    bool unread_result_ = false;
    bool read_back_ = false;
};

}  // namespace tutti::runtime
