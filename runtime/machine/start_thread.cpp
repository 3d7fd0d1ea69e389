#include "machine/start_thread.hpp"

#include <dlfcn.h>
#include <execinfo.h>

#include <chrono>
#include <future>
#include <optional>
#include <thread>

#include "target/cuda_context.hpp"

namespace tutti::runtime {
namespace {

/// They cannot while this one runs the constructors of a library that it is opening. The loader has no way to
/// ask that.
bool other_threads_can_load_libraries() {
    constexpr std::chrono::milliseconds patience{500};
    std::packaged_task<void()> load([] { dlclose(dlopen(nullptr, RTLD_LAZY)); });
    const std::future<void> loaded = load.get_future();
    std::thread(std::move(load)).detach();
    return loaded.wait_for(patience) == std::future_status::ready;
}

/// glibc loads it when a thread first ends itself, as a team's do, and a constructor may be waiting for that.
void load_unwinder() {
    void* frame = nullptr;
    backtrace(&frame, 1);
}

class OnProcessors {
public:
    explicit OnProcessors(const cpu_set_t& allowed)
        : has_moved_(sched_getaffinity(0, sizeof before_, &before_) == 0 &&
                     sched_setaffinity(0, sizeof allowed, &allowed) == 0) {}
    ~OnProcessors() {
        if (has_moved_) {
            sched_setaffinity(0, sizeof before_, &before_);
        }
    }
    OnProcessors(const OnProcessors&) = delete;
    OnProcessors& operator=(const OnProcessors&) = delete;

private:
    cpu_set_t before_{};
    bool has_moved_;  ///< not on a machine that has more processors than a cpu_set_t
};

}  // namespace

void run_start(const cpu_set_t& allowed, bool may_use_cuda, const std::function<void()>& start) {
    load_unwinder();
    const auto run = [&] {
        const OnProcessors widened(allowed);
        start();
    };
    // StarPU loads hwloc's plugins and the drivers.
    if (other_threads_can_load_libraries()) {
        return std::async(std::launch::async, run).get();
    }
    std::optional<InContext> callers;
    if (may_use_cuda) {
        callers.emplace(InContext::current());
    }
    run();
}

}  // namespace tutti::runtime
