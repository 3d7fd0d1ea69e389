#include "schedule/processors.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

namespace tutti::runtime {

Processors::Processors() {
    if (sched_getaffinity(getpid(), sizeof allowed_, &allowed_) != 0) {
        for (long processor = 0; processor < std::min<long>(sysconf(_SC_NPROCESSORS_ONLN), CPU_SETSIZE);
             ++processor) {
            CPU_SET(processor, &allowed_);
        }
    }
    // Under OMP_PROC_BIND the main thread has already been narrowed to OpenMP's first place.
    for (int place = 0; place < omp_get_num_places(); ++place) {
        std::vector<int> processors(static_cast<std::size_t>(omp_get_place_num_procs(place)));
        omp_get_place_proc_ids(place, processors.data());
        for (const int processor : processors) {
            CPU_SET(processor, &allowed_);
        }
    }
}

Processors::Widened::Widened(const Processors& processors) {
    sched_getaffinity(0, sizeof before_, &before_);
    sched_setaffinity(0, sizeof processors.allowed_, &processors.allowed_);
}

Processors::Widened::~Widened() {
    sched_setaffinity(0, sizeof before_, &before_);
}

}  // namespace tutti::runtime
