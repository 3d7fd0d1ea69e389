#include "crew.hpp"

#include <omp.h>

#include <mutex>
#include <vector>

namespace {

/// With fewer, a core's work is worth more than undisturbed submission.
constexpr int cores_to_spare_one = 8;

void bind_to(const std::vector<int>& cores) {
    cpu_set_t set;
    CPU_ZERO(&set);
    for (const int core : cores) {
        CPU_SET(core, &set);
    }
    sched_setaffinity(0, sizeof set, &set);
}

template <class Action>
void on_each_worker(std::uint32_t kinds, Action action) {
    starpu_execute_on_each_worker([](void* erased) { (*static_cast<Action*>(erased))(); }, &action, kinds);
}

/// Those of `allowed` on which no worker of these kinds runs.
std::vector<int> cores_without(std::uint32_t kinds, cpu_set_t allowed) {
    std::mutex mutex;
    on_each_worker(kinds, [&] {
        const std::lock_guard lock(mutex);
        CPU_CLR(sched_getcpu(), &allowed);
    });
    std::vector<int> cores;
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &allowed)) {
            cores.push_back(core);
        }
    }
    return cores;
}

/// The team's threads would inherit the worker's one core. OpenMP keeps them, so binding them once is enough.
void form_team(const std::vector<int>& cores) {
    on_each_worker(STARPU_CPU, [&] {
        omp_set_num_threads(static_cast<int>(cores.size()));
#pragma omp parallel
        bind_to({cores[omp_get_thread_num()]});
    });
}

}  // namespace

Crew::Crew(bool is_wide, bool may_spare_core, const std::filesystem::path& models) {
    tutti::shutdown();
    // With more threads than cores, even sleeping ones, OpenMP's barriers stop spinning and become slow.
    omp_pause_resource_all(omp_pause_soft);
    sched_getaffinity(0, sizeof allowed_, &allowed_);
    const bool spares_core = may_spare_core && CPU_COUNT(&allowed_) >= cores_to_spare_one;

    setenv("STARPU_PERF_MODEL_DIR", models.c_str(), 1);
    starpu_.emplace(PlainStarpu::Counts{is_wide ? 1 : -1, spares_core && !is_wide ? 1 : -1, -1});
    sched_setaffinity(0, sizeof allowed_, &allowed_);

    std::vector<int> left = cores_without(is_wide ? STARPU_CUDA : STARPU_CPU | STARPU_CUDA, allowed_);
    description_ = std::to_string(starpu_cuda_worker_get_count()) + " CUDA and " +
                   std::to_string(starpu_cpu_worker_get_count()) + " CPU workers";
    if (is_wide && !left.empty()) {
        const std::vector<int> team(left.begin(), left.end() - (spares_core && left.size() > 1 ? 1 : 0));
        form_team(team);
        left.erase(left.begin(), left.begin() + std::ssize(team));
        description_ += ", a team of " + std::to_string(team.size());
    }
    if (!left.empty()) {
        bind_to(left);
    }
    description_ += ", spare cores: " + std::to_string(left.size());
}

Crew::~Crew() {
    starpu_.reset();
    unsetenv("STARPU_PERF_MODEL_DIR");
    sched_setaffinity(0, sizeof allowed_, &allowed_);
}
