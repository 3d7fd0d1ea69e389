/* What a running variant may ask of the runtime, from C99 or C++11. A plain variant needs none of it.
 *
 * The CUDA and OpenCL types are named by their tags, so this header needs neither toolkit. */
#ifndef TUTTI_VARIANT_H
#define TUTTI_VARIANT_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <utility>

#include "tutti/error.hpp"

extern "C" {
#endif

/* NOLINTBEGIN(readability-identifier-naming): the toolkits' own names */
struct CUstream_st;
struct _cl_command_queue;
struct _cl_kernel;
/* NOLINTEND(readability-identifier-naming) */

/* The number of cores that this variant may keep busy. OpenMP is already set to it. */
int tutti_num_threads(void);

/* Whether TUTTI_REPRODUCIBLE is on. A variant may then take a slower way that gives the same bits each time.
 */
int tutti_is_reproducible(void);

/* In a part of a split call, the index that its first item has in the whole call. Otherwise zero. */
int64_t tutti_part_start(void);

/* The cudaStream_t to launch on. The runtime waits for it after the variant returns. */
struct CUstream_st* tutti_cuda_stream(void);

/* The cl_command_queue to enqueue on. The runtime finishes it after the variant returns. */
struct _cl_command_queue* tutti_opencl_queue(void);

/* A cl_kernel from the variant's kernel files, built for this device. The runtime owns it. */
struct _cl_kernel* tutti_opencl_kernel(const char* name);

/* Pooled memory on the variant's device, with any content, until the work of this call has ended. On OpenCL
 * it is a cl_mem. If there is no room, the result is null, and the call fails once the variant returns. */
void* tutti_scratch(size_t bytes);

/* In a `prepare` function: as tutti_scratch, but the memory lasts as long as the prepared state. Unless
 * tutti_keep names another state, the first such memory is the state. */
void* tutti_keep_memory(size_t bytes);

/* In a `prepare` function: keeps `state` for the variant. `release` may be null. */
void tutti_keep(void* state, void (*release)(void*));

/* In a variant: what its `prepare` function kept. No other call uses that state meanwhile. */
void* tutti_prepared(void);

/* Marks the call as failed once the variant returns. This is how C reports what C++ would throw. */
void tutti_fail(const char* message);

#ifdef __cplusplus
}

namespace tutti {

inline int num_threads() {
    return tutti_num_threads();
}

inline bool is_reproducible() {
    return tutti_is_reproducible() != 0;
}

inline int64_t part_start() {
    return tutti_part_start();
}

inline CUstream_st* cuda_stream() {
    return tutti_cuda_stream();
}

inline _cl_command_queue* opencl_queue() {
    return tutti_opencl_queue();
}

inline _cl_kernel* opencl_kernel(const char* name) {
    return tutti_opencl_kernel(name);
}

namespace detail {
template <class T>
T* elements_from(void* (*source)(size_t), size_t count) {
    void* memory = source(count > size_t(-1) / sizeof(T) ? size_t(-1) : count * sizeof(T));
    if (memory == nullptr) {
        throw Error("there is no memory for the variant");
    }
    return static_cast<T*>(memory);
}
}  // namespace detail

/// As tutti_scratch, in elements; it throws rather than return null.
///
///     float* partial_sums = tutti::scratch<float>(blocks);
template <class T>
T* scratch(size_t count) {
    return detail::elements_from<T>(tutti_scratch, count);
}

/// As tutti_keep_memory, likewise. The variant finds the elements at `&tutti::prepared<T>()`.
template <class T>
T* keep_memory(size_t count) {
    return detail::elements_from<T>(tutti_keep_memory, count);
}

/// In a `prepare` function: makes a State that lives until the named operands change.
///
///     void make_plan(int n, const float* a, float* y) { tutti::keep<Plan>(n, a); }
///     void solve_cuda(int n, const float* a, float* y) { tutti::prepared<Plan>().run(y); }
template <class State, class... Arguments>
State& keep(Arguments&&... arguments) {
    auto* state = new State(std::forward<Arguments>(arguments)...);
    tutti_keep(state, [](void* kept) { delete static_cast<State*>(kept); });
    return *state;
}

template <class State>
State& prepared() {
    void* state = tutti_prepared();
    if (state == nullptr) {
        throw Error("nothing has been prepared");
    }
    return *static_cast<State*>(state);
}

}  // namespace tutti
#endif

#endif
