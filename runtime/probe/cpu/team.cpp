#include "probe/cpu/team.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "support/clock.hpp"

namespace tutti::runtime::cpu {

Team::Team(const Processors& processors, const Places& places) : size_(places.size()) {
    try {
        for (std::size_t member = 1; member < size_; ++member) {
            threads_.emplace_back([this, &processors, member, place = places[member]] {
                const Processors::Pin pin(processors, place);
                serve(member);
            });
        }
        // Last, or the new threads would inherit this one place and queue for it.
        pin_.emplace(processors, places.at(0));
    } catch (...) {
        dismiss();
        throw;
    }
}

Team::~Team() {
    dismiss();
}

void Team::dismiss() {
    {
        const std::lock_guard lock(mutex_);
        job_ = nullptr;
        ++posts_;
    }
    posted_.notify_all();
    for (std::thread& thread : threads_) {
        thread.join();
    }
}

void Team::serve(std::size_t member) {
    for (std::size_t seen = 0;; ++seen) {
        {
            std::unique_lock lock(mutex_);
            posted_.wait(lock, [&] { return posts_ > seen; });
            if (job_ == nullptr) {
                return;
            }
        }
        take_part(member);
    }
}

void Team::take_part(std::size_t member) {
    std::exception_ptr fault;
    try {
        (*job_)(member);
    } catch (...) {
        fault = std::current_exception();
    }
    const std::lock_guard lock(mutex_);
    if (fault) {
        fault_ = std::move(fault);
    }
    if (--busy_ == 0) {
        finished_.notify_one();
    }
}

void Team::run(const Job& job) {
    {
        const std::lock_guard lock(mutex_);
        job_ = &job;
        busy_ = size_;
        ++posts_;
    }
    posted_.notify_all();
    take_part(0);
    std::unique_lock lock(mutex_);
    finished_.wait(lock, [&] { return busy_ == 0; });
    if (fault_) {
        std::rethrow_exception(std::exchange(fault_, nullptr));
    }
}

Figure Team::time_step(const Job& step, const Effort& effort) {
    std::vector<double> samples;
    // Under a quota of processor time, or beside a busy program, a member can be very late for a sample.
    constexpr int least_samples = 5;
    const Seconds give_up_at = now() + 4 * effort.samples * effort.sample;
    // The first sample warms the caches and wakes the wide units, and is dropped.
    for (int sample = 0; sample <= effort.samples && (sample <= least_samples || now() < give_up_at);
         ++sample) {
        std::atomic<std::size_t> arrived = 0;
        std::atomic<Seconds> start = 0;
        std::atomic<std::size_t> all_steps = 0;
        std::vector<Seconds> ends(size_);
        run([&](std::size_t member) {
            if (++arrived == size_) {
                start = now();
            }
            spin_until([&] { return start > 0; });
            const Seconds until = start + effort.sample;
            std::size_t steps = 0;
            Seconds end = 0;
            do {
                step(member);
                ++steps;
                end = now();
            } while (end < until);
            ends[member] = end;
            all_steps += steps;
        });
        samples.push_back((std::ranges::max(ends) - start) / static_cast<double>(all_steps));
    }
    return figure_of({samples.begin() + 1, samples.end()});
}

}  // namespace tutti::runtime::cpu
