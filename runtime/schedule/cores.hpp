// The one ledger of cores: who is busy, so that busy threads never outnumber them.
#pragma once

#include <algorithm>
#include <atomic>

#include "support/clock.hpp"

namespace tutti::runtime {

class Cores {
public:
    struct Supply {
        int machine = 1;       ///< that this process may use
        int host = 1;          ///< that host variants share
        int largest_team = 1;  ///< OMP_NUM_THREADS
        bool devices_on_top = false;
    };

    void reset(const Supply& supply) {
        supply_ = supply;
        host_busy_ = devices_busy_ = devices_resting_ = 0;
        publish();
    }

    const Supply& supply() const { return supply_; }

    /// What host variants could have if none were running.
    int available() { return std::max(supply_.host - (supply_.devices_on_top ? 0 : held_by_devices()), 1); }

    int free() { return std::max(available() - host_busy_, 0); }

    /// The size of the team that a threaded variant would get, now or once it has waited.
    int team_size() {
        const int shared = available();
        const int full = std::min(shared, supply_.largest_team);
        return 2 * (shared - host_busy_) >= full ? std::min(shared - host_busy_, full) : full;
    }

    /// Zero if the caller should wait. A patient team waits for half the cores rather than crawl on a few.
    int claim(bool team, bool patient) {
        const int shared = available();
        const int full = team ? std::min(shared, supply_.largest_team) : 1;
        const int granted = std::min(shared - host_busy_, full);
        if (granted <= 0 || (patient && 2 * granted < full)) {
            return 0;
        }
        add_host(granted);
        return granted;
    }

    void add_host(int count) {
        host_busy_ += count;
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

    bool has_spare() const { return spare_.load(std::memory_order_relaxed) > 0; }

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
    int devices_busy_ = 0;
    int devices_resting_ = 0;
    Seconds resting_until_ = 0;
    std::atomic<int> spare_ = 1;
    std::atomic<int> spinners_ = 0;
};

}  // namespace tutti::runtime
