// The one ledger of cores: who is busy, so that busy threads never outnumber them.
#pragma once

#include <algorithm>
#include <atomic>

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
        host_busy_ = devices_busy_ = 0;
        publish();
    }

    const Supply& supply() const { return supply_; }

    /// What host variants could have if none were running. `reserved` is for devices that may soon be busy.
    int available(int reserved = 0) const {
        const int taken = supply_.devices_on_top ? 0 : std::max(devices_busy_, reserved);
        return std::max(supply_.host - taken, 1);
    }

    int free(int reserved = 0) const { return std::max(available(reserved) - host_busy_, 0); }

    /// The size of the team that a threaded variant would get, now or once it has waited.
    int team_size() const {
        const int full = std::min(available(), supply_.largest_team);
        return 2 * free() >= full ? std::min(free(), full) : full;
    }

    /// Zero if the caller should wait. A patient team waits for half the cores rather than crawl on a few.
    int claim(bool team, bool patient, int reserved = 0) {
        const int full = team ? std::min(available(reserved), supply_.largest_team) : 1;
        const int granted = std::min(free(reserved), full);
        if (granted == 0 || (patient && 2 * granted < full)) {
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
        devices_busy_ += count;
        publish();
    }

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
    void publish() { spare_.store(supply_.machine - host_busy_ - devices_busy_, std::memory_order_relaxed); }

    Supply supply_;
    int host_busy_ = 0;
    int devices_busy_ = 0;
    std::atomic<int> spare_ = 1;
    std::atomic<int> spinners_ = 0;
};

}  // namespace tutti::runtime
