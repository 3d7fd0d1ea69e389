#pragma once

#include <sched.h>

namespace tutti::runtime {

/// The processors that this process may use.
class Processors {
public:
    Processors();

    int count() const { return CPU_COUNT(&allowed_); }

    /// Lets the calling thread, and the threads that it starts meanwhile, run on all of them.
    class Widened {
    public:
        explicit Widened(const Processors& processors);
        ~Widened();
        Widened(const Widened&) = delete;
        Widened& operator=(const Widened&) = delete;

    private:
        cpu_set_t before_{};
    };

private:
    cpu_set_t allowed_{};
};

}  // namespace tutti::runtime
