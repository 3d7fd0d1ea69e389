#include "machine/processors.hpp"

#include <fmt/core.h>
#include <hwloc.h>
#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <set>
#include <vector>

#include "support/cgroups.hpp"

namespace tutti::runtime {
namespace {

/// Of a process's main thread; or, given zero, of this thread. Only the first CPU_SETSIZE processors count.
cpu_set_t affinity_of(pid_t process) {
    // Linux refuses a mask without room for every processor that the machine could have, which is up to
    // 8,192.
    std::array<cpu_set_t, 8> whole{};
    cpu_set_t& allowed = whole.front();
    if (sched_getaffinity(process, sizeof whole, whole.data()) != 0 || CPU_COUNT(&allowed) == 0) {
        const int elsewhere = CPU_COUNT_S(sizeof whole, whole.data());
        const long count = elsewhere > 0 ? elsewhere : sysconf(_SC_NPROCESSORS_ONLN);
        for (long processor = 0; processor < std::min<long>(count, CPU_SETSIZE); ++processor) {
            CPU_SET(processor, &allowed);
        }
    }
    return allowed;
}

const cpu_set_t affinity_at_loading = affinity_of(getpid());

/// Under OMP_PROC_BIND the main thread has already been narrowed to OpenMP's first place.
void add_openmp_places(cpu_set_t& allowed) {
    for (int place = 0; place < omp_get_num_places(); ++place) {
        std::vector<int> processors(static_cast<std::size_t>(omp_get_place_num_procs(place)));
        omp_get_place_proc_ids(place, processors.data());
        for (const int processor : processors) {
            CPU_SET(processor, &allowed);
        }
    }
}

/// A program that has narrowed its main thread may have pinned its other OpenMP threads elsewhere.
void add_pinned_threads(cpu_set_t& allowed) {
    std::mutex mutex;
#pragma omp parallel
    {
        const cpu_set_t own = affinity_of(0);
        const std::lock_guard guard(mutex);
        CPU_OR(&allowed, &allowed, &own);
    }
    const std::lock_guard for_a_race_detector(mutex);
}

/// As the process was started; empty if it is not set, or is another user's.
std::string variable_of(pid_t process, const std::string& name) {
    std::ifstream environment(fmt::format("/proc/{}/environ", process));
    for (std::string entry; std::getline(environment, entry, '\0');) {
        if (entry.starts_with(name + "=")) {
            return entry.substr(name.size() + 1);
        }
    }
    return {};
}

pid_t parent_of(pid_t process) {
    std::ifstream status(fmt::format("/proc/{}/status", process));
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("PPid:")) {
            return std::stoi(line.substr(line.find(':') + 1));
        }
    }
    return 0;
}

/// The nearest ancestor that is not itself a rank, as a wrapping script is.
pid_t launcher_of(pid_t process, const Rank& rank) {
    do {
        process = parent_of(process);
    } while (process > 1 && !variable_of(process, rank.variable).empty());
    return process;
}

/// Among the ranks that are running this program now.
int ranks_with_our_affinity(pid_t launcher, const Rank& rank) {
    namespace fs = std::filesystem;
    const cpu_set_t ours = affinity_of(getpid());
    std::set<std::string> indices;
    std::error_code gone;
    for (const fs::directory_entry& entry : fs::directory_iterator("/proc", gone)) {
        const pid_t process = std::atoi(entry.path().filename().c_str());
        if (process > 0 && fs::equivalent(entry.path() / "exe", "/proc/self/exe", gone)) {
            const cpu_set_t theirs = affinity_of(process);
            if (CPU_EQUAL(&ours, &theirs) && launcher_of(process, rank) == launcher) {
                indices.insert(variable_of(process, rank.variable));
            }
        }
    }
    return static_cast<int>(indices.size());
}

/// The threads of a core, and the cores of a package, are next to each other.
std::vector<unsigned> in_order_of_nearness(const cpu_set_t& processors) {
    std::vector<unsigned> ordered;
    hwloc_topology_t topology = nullptr;
    if (hwloc_topology_init(&topology) != 0) {
        return ordered;
    }
    if (hwloc_topology_load(topology) == 0) {
        for (hwloc_obj_t unit = nullptr;
             (unit = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, unit)) != nullptr;) {
            ordered.insert(ordered.end(), CPU_ISSET(unit->os_index, &processors) ? 1 : 0, unit->os_index);
        }
    }
    hwloc_topology_destroy(topology);
    return ordered;
}

}  // namespace

Processors::Processors(const std::optional<Rank>& rank, const std::string& root)
    : allowed_(affinity_of(getpid())) {
    if (CPU_COUNT(&allowed_) < CPU_COUNT(&affinity_at_loading)) {
        // Inside a parallel region, the other threads cannot be asked.
        omp_in_parallel() != 0 ? static_cast<void>(allowed_ = affinity_at_loading)
                               : add_pinned_threads(allowed_);
    }
    add_openmp_places(allowed_);
    count_ = CPU_COUNT(&allowed_);
    if (rank) {
        share_with_other_ranks(*rank);
    }
    // Threads beyond a quota would have the whole process stopped for part of every period.
    const double quota = std::ceil(processor_quota(root) / (rank ? rank->count : 1));
    count_ = static_cast<int>(std::min<double>(count_, quota));
}

// A launcher spreads its ranks evenly over its own processors, whether it binds them to cores, to packages or
// not at all. So their share of those says how many ranks have the same ones, started yet or not. A wrapper
// may have crowded them further.
void Processors::share_with_other_ranks(const Rank& rank) {
    const pid_t launcher = launcher_of(getpid(), rank);
    cpu_set_t of_job = affinity_of(launcher);
    CPU_OR(&of_job, &of_job, &allowed_);
    const auto evenly = static_cast<int>(std::lround(1.0 * rank.count * count_ / CPU_COUNT(&of_job)));
    const int sharers = std::min(std::max(evenly, ranks_with_our_affinity(launcher, rank)), rank.count);
    if (sharers <= 1) {
        return;
    }
    const std::vector<unsigned> all =
        sharers == rank.count && sharers <= count_ ? in_order_of_nearness(allowed_) : std::vector<unsigned>();
    const bool can_have_its_own = std::ssize(all) == count_;
    count_ = std::max(count_ / sharers, 1);
    if (can_have_its_own) {
        CPU_ZERO(&allowed_);
        for (int next = rank.index * count_; next < (rank.index + 1) * count_; ++next) {
            CPU_SET(all[static_cast<std::size_t>(next)], &allowed_);
        }
    }
}

}  // namespace tutti::runtime
