// What the processor's benchmarks have in common: where they may run, and how much time and memory they take.
#pragma once

#include <optional>

#include "probe/cpu/memory.hpp"
#include "probe/measure/benchmark.hpp"

namespace tutti::runtime::cpu {

class Workbench {
public:
    /// No working set is larger than `most_bytes`, except that each thread gets a huge page.
    Workbench(Depth depth, std::size_t most_bytes);

    bool is_full() const { return depth_ == Depth::full; }
    const Processors& processors() const { return processors_; }
    Team team_of(std::size_t threads) const { return {processors_, processors_.first(threads)}; }
    Effort effort() const;

    /// One, and then all cores if there are more.
    std::vector<std::size_t> one_and_all() const;
    /// In a full probe also the powers of two between those, and all hardware threads.
    std::vector<std::size_t> thread_counts() const;

    /// A working set that lies well inside the cache of that index, and well outside the one before it.
    std::size_t bytes_inside(std::size_t cache) const;

    /// Several times the first core's caches, and near that core. It is touched once and kept, with whatever
    /// its last user left in it.
    const Memory& memory_of_one_core();
    /// A region for each member of `team_of`, together several times their caches.
    Memory memory_for(Team& team);
    /// A sentence for a table's note if the caches of that many threads hold much of `memory`, or nothing.
    std::string warning_about(const Memory& memory, std::size_t threads) const;

private:
    std::size_t bytes_beyond_caches(std::size_t threads) const;
    Seconds patience() const;

    Depth depth_;
    Processors processors_;
    std::size_t most_bytes_;
    std::optional<Memory> memory_of_one_core_;
};

/// As in "1 thread" or "16 threads".
std::string label_of_threads(std::size_t threads);

/// Throws std::runtime_error unless the kernel's result `is_right`.
void check_result(bool is_right, const char* kernel);

}  // namespace tutti::runtime::cpu
