// StarPU, started with our policy and without its traps, and the memory spaces that it found.
#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "schedule/policy.hpp"
#include "support/settings.hpp"

namespace tutti::runtime {

struct DeviceWishes {
    bool cuda = false;
    bool opencl = false;
};

class Machine {
public:
    /// The host alone, without StarPU: all that is left after exit has begun, or in the child of a fork.
    Machine();
    Machine(const Settings& settings, DeviceWishes wishes, PolicyClient& client);
    ~Machine() { stop(); }
    Machine(const Machine&) = delete;
    Machine& operator=(const Machine&) = delete;

    bool has_workers() const { return policy != nullptr; }

    /// Ends the workers, which may call their client until then. Every call has finished.
    void stop();

    /// StarPU has started, and is not stopping.
    static inline std::atomic<bool> is_in_service = false;

    std::vector<std::unique_ptr<Space>> spaces;
    std::unique_ptr<Policy> policy;
    Cores::Supply cores;

private:
    void find_devices();
};

/// Breaks the runtime and parks the calling worker for good: StarPU would abort if it went on.
[[noreturn]] void abandon_device(const std::string& reason);

}  // namespace tutti::runtime
