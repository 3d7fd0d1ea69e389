#include "probe/cpu/processors.hpp"

#include <hwloc.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

namespace tutti::runtime::cpu {
namespace {

using Bitmap = std::shared_ptr<hwloc_bitmap_s>;

Bitmap empty_bitmap() {
    Bitmap bitmap(hwloc_bitmap_alloc(), hwloc_bitmap_free);
    return bitmap != nullptr ? bitmap : throw std::bad_alloc();
}

std::shared_ptr<hwloc_topology> load_topology() {
    hwloc_topology_t loaded = nullptr;
    if (hwloc_topology_init(&loaded) == 0) {
        std::shared_ptr<hwloc_topology> topology(loaded, hwloc_topology_destroy);
        if (hwloc_topology_load(loaded) == 0) {
            return topology;
        }
    }
    throw std::runtime_error("hwloc cannot list the processors");
}

Bitmap affinity_mask(hwloc_topology_t topology) {
    Bitmap mask = empty_bitmap();
    if (hwloc_get_cpubind(topology, mask.get(), HWLOC_CPUBIND_THREAD) != 0) {
        hwloc_bitmap_fill(mask.get());
    }
    return mask;
}

std::vector<const hwloc_obj*> caches_above(hwloc_topology_t topology, unsigned place) {
    std::vector<const hwloc_obj*> caches;
    for (const hwloc_obj* at = hwloc_get_pu_obj_by_os_index(topology, place); at != nullptr;
         at = at->parent) {
        if (hwloc_obj_type_is_dcache(at->type) != 0 && at->attr->cache.size > 0) {
            caches.push_back(at);
        }
    }
    return caches;
}

}  // namespace

Processors::Processors() : topology_(load_topology()) {
    hwloc_topology_t topology = topology_.get();
    const Bitmap mask = affinity_mask(topology);
    std::map<const hwloc_obj*, std::size_t> taken_of_core;
    std::map<std::size_t, Places> by_rank_in_core;
    for (hwloc_obj_t thread = nullptr; (thread = hwloc_get_next_obj_inside_cpuset_by_type(
                                            topology, mask.get(), HWLOC_OBJ_PU, thread)) != nullptr;) {
        const hwloc_obj* core = hwloc_get_ancestor_obj_by_type(topology, HWLOC_OBJ_CORE, thread);
        by_rank_in_core[taken_of_core[core != nullptr ? core : thread]++].push_back(thread->os_index);
    }
    if (taken_of_core.empty()) {
        throw std::runtime_error("hwloc lists no processor in this process's affinity mask");
    }
    cores_ = taken_of_core.size();
    for (const auto& [rank, places] : by_rank_in_core) {
        threads_.insert(threads_.end(), places.begin(), places.end());
    }
    for (const hwloc_obj* cache : caches_above(topology, threads_[0])) {
        if (caches_.empty() && cache->attr->cache.linesize > 0) {
            line_bytes_ = cache->attr->cache.linesize;
        }
        const auto sharers = std::ranges::count_if(by_rank_in_core[0], [&](unsigned place) {
            return hwloc_bitmap_isset(cache->cpuset, place) != 0;
        });
        caches_.push_back({cache->attr->cache.depth, static_cast<std::size_t>(cache->attr->cache.size),
                           static_cast<std::size_t>(sharers)});
    }
}

Places Processors::first(std::size_t count) const {
    return {threads_.begin(), threads_.begin() + static_cast<std::ptrdiff_t>(count)};
}

Places Processors::near_the_first() const {
    const auto nodes_of = [&](unsigned place) {
        return hwloc_get_pu_obj_by_os_index(topology_.get(), place)->nodeset;
    };
    Places near = first(cores_);
    std::erase_if(near, [&](unsigned place) {
        return hwloc_bitmap_isequal(nodes_of(place), nodes_of(threads_[0])) == 0;
    });
    return near;
}

std::size_t Processors::cached_bytes(const Places& places) const {
    std::set<const hwloc_obj*> counted;
    std::size_t bytes = 0;
    for (const unsigned place : places) {
        for (const hwloc_obj* cache : caches_above(topology_.get(), place)) {
            bytes += counted.insert(cache).second ? cache->attr->cache.size : 0;
        }
    }
    return bytes;
}

// Where binding is forbidden, as in some sandboxes, the thread is measured wherever it runs.
Processors::Pin::Pin(const Processors& processors, unsigned place)
    : topology_(processors.topology_.get()), before_(empty_bitmap()) {
    if (hwloc_get_cpubind(topology_, before_.get(), HWLOC_CPUBIND_THREAD) == 0) {
        static_cast<void>(hwloc_set_cpubind(topology_, hwloc_get_pu_obj_by_os_index(topology_, place)->cpuset,
                                            HWLOC_CPUBIND_THREAD));
    }
}

Processors::Pin::~Pin() {
    static_cast<void>(hwloc_set_cpubind(topology_, before_.get(), HWLOC_CPUBIND_THREAD));
}

}  // namespace tutti::runtime::cpu
