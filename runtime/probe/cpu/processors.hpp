// The hardware threads that this process may use, and their caches, as hwloc says.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

struct hwloc_topology;
struct hwloc_bitmap_s;

namespace tutti::runtime::cpu {

/// Hardware threads, by the system's numbers.
using Places = std::vector<unsigned>;

/// Data this far apart share neither a line nor a pair of lines that is fetched together.
inline constexpr std::size_t apart_bytes = 256;

struct Cache {
    unsigned level = 0;
    std::size_t bytes = 0;
    std::size_t cores = 1;  ///< of ours, that share it
};

class Processors {
public:
    /// Takes the affinity mask of the calling thread.
    Processors();

    /// One thread of each core, neighbours together, and only then the cores' other threads.
    const Places& threads() const { return threads_; }
    std::size_t cores() const { return cores_; }
    Places first(std::size_t count) const;
    /// One thread of each core that has the first one's memory as its own.
    Places near_the_first() const;

    /// The first thread's data caches, from level 1.
    const std::vector<Cache>& caches() const { return caches_; }
    /// The first cache's, or 64 where hwloc does not know.
    std::size_t line_bytes() const { return line_bytes_; }
    /// Of all the caches that those threads use, each counted once.
    std::size_t cached_bytes(const Places& places) const;

    /// Holds the calling thread in one place while it lives. Where the system refuses, the thread stays free.
    class Pin {
    public:
        Pin(const Processors& processors, unsigned place);
        Pin(const Pin&) = delete;
        Pin& operator=(const Pin&) = delete;
        ~Pin();

    private:
        hwloc_topology* topology_;
        std::shared_ptr<hwloc_bitmap_s> before_;
    };

private:
    std::shared_ptr<hwloc_topology> topology_;
    Places threads_;
    std::size_t cores_ = 0;
    std::vector<Cache> caches_;
    std::size_t line_bytes_ = 64;
};

}  // namespace tutti::runtime::cpu
