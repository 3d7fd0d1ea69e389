#pragma once

#include <mutex>

namespace tutti::runtime {

inline void cpu_relax() {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#endif
}

/// Spins briefly before it sleeps: it is held for far less time than a sleep and a wake-up take.
class Mutex {
public:
    void lock() {
        for (int attempt = 0; attempt < 200; ++attempt) {
            if (mutex_.try_lock()) {
                return;
            }
            cpu_relax();
        }
        mutex_.lock();
    }
    void unlock() { mutex_.unlock(); }

private:
    std::mutex mutex_;
};

/// A function that takes a Lock& may release it for a while; pointers into shared state do not survive that.
using Lock = std::unique_lock<Mutex>;

class Unlocked {
public:
    explicit Unlocked(Lock& lock) : lock_(lock) { lock_.unlock(); }
    ~Unlocked() { lock_.lock(); }
    Unlocked(const Unlocked&) = delete;
    Unlocked& operator=(const Unlocked&) = delete;

private:
    Lock& lock_;
};

}  // namespace tutti::runtime
