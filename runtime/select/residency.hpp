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

/// What calls have lost, net, by not setting up in some space. Each call takes the latest that it finds on
/// its operands and leaves it on all of them, so calls that share data keep one account, and move together.
struct Regret {
    SpaceId space = host_space;
    std::uint64_t opened_at = 0;  ///< tells accounts apart; zero if none is open
    Seconds lost = 0;
    Seconds stake = 0;       ///< the time to move all that those calls have used
    bool is_repaid = false;  ///< the move has begun, and the rest of the data may follow

    bool is_open_for(SpaceId wanted) const { return opened_at != 0 && space == wanted; }
};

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

    /// The share of the results written here that the host goes on to read.
    double share_read_back() const {
        return writes_per_read_ > 0 ? 1.0 / std::max(writes_per_read_, unread_writes_ + 1) : 0;
    }

    /// Whether the host reads each result that is written here before it makes another call.
    bool is_read_at_once() const { return was_read_at_once_ && share_read_back() == 1; }

    /// How many of `queued` calls one upload can be expected to serve before the host changes the data.
    std::uint32_t horizon(std::uint32_t queued) const {
        return uses_ >= last_run_ + std::uint64_t{1} ? queued : std::min(queued, last_run_);
    }

    void used_by_call(SpaceId space, bool writes) {
        if (writes) {
            unread_writes_ += unread_writes_ < most ? 1 : 0;
            if (space == host_space && is_on_a_device()) {
                end_run();
            }
        }
        copies_ = writes ? bit(space) : copies_ | bit(space);
        last_space_ = space;
        uses_ += uses_ < most ? 1 : 0;
    }

    void read_by_host() {
        copies_ |= bit(host_space);
        was_read_at_once_ = unread_writes_ > 0 ? used_at == calls_booked : was_read_at_once_;
        writes_per_read_ = unread_writes_ > 0 ? unread_writes_ : writes_per_read_;
        unread_writes_ = 0;
    }

    void written_by_host() {
        read_by_host();
        copies_ = bit(host_space);
        last_space_ = host_space;
        is_changed_since_staked = true;
        end_run();
    }

    void evicted_from(SpaceId space) {
        copies_ &= ~bit(space);
        copies_ |= copies_ == 0 ? bit(host_space) : 0;
    }

    static inline std::uint64_t calls_booked = 0;  ///< by the whole program

    Regret regret;
    std::uint64_t used_at = 0;    ///< as `calls_booked` counts
    std::uint64_t staked_in = 0;  ///< the account whose stake includes moving this
    bool is_changed_since_staked = false;

private:
    static constexpr std::uint32_t most = std::numeric_limits<std::uint32_t>::max() - 1;

    static std::uint64_t bit(SpaceId space) { return std::uint64_t{1} << space; }

    void end_run() {
        last_run_ = uses_ > 0 ? uses_ : last_run_;
        uses_ = 0;
    }

    std::uint64_t copies_ = 1;
    SpaceId last_space_ = host_space;
    std::uint32_t uses_ = 0;  ///< calls since the host last changed the data
    std::uint32_t last_run_ = most;
    std::uint32_t unread_writes_ = 0;
    bool was_read_at_once_ = false;
    std::uint32_t writes_per_read_ = 0;  ///< between the host's last two reads; zero if it has read no result
};

}  // namespace tutti::runtime
