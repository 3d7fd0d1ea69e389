#include "kept.hpp"

#include <bit>

#include "plain_starpu.hpp"
#include "tutti/variant.h"

namespace {

KeptStates* in_use = nullptr;
thread_local std::shared_ptr<void>* selected = nullptr;

}  // namespace

KeptStates::KeptStates() : by_worker_(starpu_worker_get_count()) {
    in_use = this;
}

KeptStates::~KeptStates() {
    starpu_task_wait_for_all();
    in_use = nullptr;
}

bool KeptStates::select(const Key& key) {
    selected = &in_use->by_worker_[starpu_worker_get_id()][key];
    return *selected != nullptr;
}

// NOLINTBEGIN(readability-identifier-naming): the linker's names
extern "C" {

CUstream_st* __real_tutti_cuda_stream();
void __real_tutti_keep(void* state, void (*release)(void*));
void* __real_tutti_prepared();
void* __real_tutti_scratch(size_t bytes);

CUstream_st* __wrap_tutti_cuda_stream() {
#ifdef STARPU_USE_CUDA
    if (in_use != nullptr) {
        return starpu_cuda_get_local_stream();
    }
#endif
    return __real_tutti_cuda_stream();
}

void __wrap_tutti_keep(void* state, void (*release)(void*)) {
    if (in_use == nullptr) {
        __real_tutti_keep(state, release);
    } else {
        selected->reset(state, release != nullptr ? release : [](void*) {});
    }
}

void* __wrap_tutti_prepared() {
    return in_use != nullptr ? selected->get() : __real_tutti_prepared();
}

// A worker keeps one buffer for each power of two. That serves variants that ask once, and prepare nothing.
void* __wrap_tutti_scratch(size_t bytes) {
#ifdef STARPU_USE_CUDA
    if (in_use != nullptr) {
        const std::size_t rounded = std::bit_ceil(bytes);
        void* memory = nullptr;
        if (!KeptStates::select({0, rounded}) && cudaMalloc(&memory, rounded) == cudaSuccess) {
            selected->reset(memory, cudaFree);
        }
        return selected->get();
    }
#endif
    return __real_tutti_scratch(bytes);
}
}
// NOLINTEND(readability-identifier-naming)
