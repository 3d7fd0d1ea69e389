// The one ledger of cores: who is busy, so that busy threads never outnumber them.
#pragma once

#include <algorithm>
#include <atomic>

#include "support/clock.hpp"

namespace tutti::runtime {

struct TeamWish {
    int threads = 1;
    bool is_exact = false;  ///< fewer will not do
};

class Cores {
public:
    struct Supply {
        int machine = 1;  ///< that this process may use
        int host = 1;     ///< that host variants share
        int devices = 0;
        int largest_team = 1;  ///< OMP_NUM_THREADS
        int steady_team = 0;   ///< if not zero, a team's size whatever else is running
        bool devices_on_top = false;
        bool teams_are_bound = false;  ///< by OMP_PROC_BIND, so two at once would get the same cores
    };

    void reset(const Supply& supply) {
        supply_ = supply;
        host_busy_ = teams_ = devices_busy_ = devices_resting_ = 0;
        publish();
    }

    const Supply& supply() const { return supply_; }

    /// What host variants could have if none were running.
    int available() { return beside(supply_.devices_on_top ? 0 : held_by_devices()); }

    /// What a crowd leaves to its caller. With none, that would be woken on the core of a device's worker, or
    /// of one that holds the lock.
    int left_by_a_crowd() {
        constexpr int fewest_to_spare_one = 8;
        return devices_are_busy() && !supply_.devices_on_top && available() >= fewest_to_spare_one ? 1 : 0;
    }

    /// What a team may have beside that many devices.
    int beside(int devices) const {
        return std::max(supply_.host - (supply_.devices_on_top ? 0 : devices), 1);
    }

    int free() { return std::max(available() - host_busy_, 0); }

    bool has_room_for_a_crowd() { return free() > left_by_a_crowd(); }

    /// The size of the team that a variant would get, now or once it has waited.
    int team_size(const TeamWish& wish) {
        if (wish.is_exact || wish.threads == 1) {
            return wish.threads;
        }
        const int shared = available();
        const int full = std::min(shared, wish.threads);
        return 2 * (shared - host_busy_) >= full ? std::min(shared - host_busy_, full) : full;
    }

    /// Zero if the caller should wait. A patient team waits for half the cores rather than crawl on a few.
    int claim(const TeamWish& wish, bool patient) {
        const int shared = available();
        const int full = std::min(shared, wish.threads);
        const int granted = std::min(shared - host_busy_, full);
        if (granted <= 0 || (wish.is_exact ? granted < full : patient && 2 * granted < full) ||
            (wish.threads > 1 && supply_.teams_are_bound && teams_ > 0)) {
            return 0;
        }
        return take(wish.is_exact ? wish.threads : granted);
    }

    /// Whether or not they are free.
    int take(int threads) {
        host_busy_ += threads;
        teams_ += threads > 1 ? 1 : 0;
        publish();
        return threads;
    }

    void give_back(int threads) {
        host_busy_ -= threads;
        teams_ -= threads > 1 ? 1 : 0;
        publish();
    }

    void add_device(int count) {
        if (count < 0) {
            devices_resting_ = std::max(held_by_devices(), devices_busy_);
            resting_until_ = now() + device_keeps_core;
        }
        devices_busy_ += count;
        publish();
    }

    bool devices_are_busy() const { return devices_busy_ > 0; }
    bool devices_are_in_use() const {
        return devices_busy_ > 0 || now() < resting_until_ + 100 * millisecond;
    }
    void forget_resting_devices() { devices_resting_ = 0; }

    /// Counts the times that a thread of ours was set going, and may have pushed a team's threads together.
    std::atomic<std::uint64_t> disturbances = 0;

    /// A thread that spins for work. It needs no lock, and must stop when its core is wanted.
    class Spinner {
    public:
        explicit Spinner(Cores& cores) : cores_(cores), rank_(++cores.spinners_) {}
        ~Spinner() { --cores_.spinners_; }
        Spinner(const Spinner&) = delete;
        Spinner& operator=(const Spinner&) = delete;

        bool operator()() const { return rank_ <= cores_.spare_.load(std::memory_order_relaxed); }

    private:
        Cores& cores_;
        int rank_;
    };

    /// Needs no lock.
    int spare() const { return spare_.load(std::memory_order_relaxed); }
    /// For a copy, beside the caller's. A team's threads spin on after their work, whoever is given their
    /// cores.
    int spare_for_copies() const { return calls_with_teams > 0 ? 0 : spare() - 1; }
    /// The split calls under way that use a team at some time.
    std::atomic<int> calls_with_teams = 0;
    bool has_spare() const { return spare() > 0; }

private:
    /// Between two jobs, so that a team is not cut and grown again at every turn.
    static constexpr Seconds device_keeps_core = 5 * millisecond;

    int held_by_devices() {
        if (devices_resting_ > devices_busy_ && now() > resting_until_) {
            devices_resting_ = 0;
        }
        return std::max(devices_busy_, devices_resting_);
    }

    void publish() { spare_.store(supply_.machine - host_busy_ - devices_busy_, std::memory_order_relaxed); }

    Supply supply_;
    int host_busy_ = 0;
    int teams_ = 0;
    int devices_busy_ = 0;
    int devices_resting_ = 0;
    Seconds resting_until_ = 0;
    std::atomic<int> spare_ = 1;
    std::atomic<int> spinners_ = 0;
};

}  // namespace tutti::runtime
