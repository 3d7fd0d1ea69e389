#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "probe/cpu/processors.hpp"
#include "probe/measure/sampling.hpp"

namespace tutti::runtime::cpu {

/// Pinned threads that work together, and sleep in between. The thread that makes a team is its member 0.
class Team {
public:
    using Job = std::function<void(std::size_t member)>;

    Team(const Processors& processors, const Places& places);
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;
    ~Team();

    std::size_t size() const { return size_; }

    /// Every member does the job once. What one of them throws is thrown here.
    void run(const Job& job);

    /// The members start together and repeat the step until the sample's time is up, so that neither a slow
    /// machine nor a slow core stretches it. A step should take microseconds at least.
    /// Gives the seconds for each step of the whole team's count.
    Figure time_step(const Job& step, const Effort& effort);

private:
    void serve(std::size_t member);
    void take_part(std::size_t member);
    void dismiss();

    std::size_t size_;
    std::optional<Processors::Pin> pin_;
    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable finished_;
    const Job* job_ = nullptr;  ///< null once the team is dismissed
    std::size_t posts_ = 0;
    std::size_t busy_ = 0;
    std::exception_ptr fault_;
    std::vector<std::thread> threads_;
};

/// Waits without sleeping, which would let the core's caches be emptied.
template <class Condition>
void spin_until(Condition is_met) {
    constexpr unsigned spins_between_yields = 4096;
    for (unsigned spins = 1; !is_met(); ++spins) {
        // The awaited thread may need this very processor, where pinning was refused.
        if (spins % spins_between_yields == 0) {
            std::this_thread::yield();
        }
    }
}

/// What one member of a team keeps changing.
template <class Value>
struct alignas(apart_bytes) Apart {
    Value value{};
};

}  // namespace tutti::runtime::cpu
