#pragma once

#include <sched.h>

#include <string>

namespace tutti::runtime {

/// The processors that this process may use.
class Processors {
public:
    Processors();

    int count() const { return CPU_COUNT(&allowed_); }

    /// Names the kind of machine, so that the like nodes of a cluster share their models.
    static std::string machine_key();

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
