// The variant API. C calls it too, so a misuse fails the call once the variant returns instead of throwing.
#include "target/frame.hpp"

#include <omp.h>

#include <mutex>

#include "support/notice.hpp"
#include "target/variants_mutex.hpp"
#include "tutti/variant.h"

namespace tutti::runtime {
namespace {

/// The outermost of each thread that has one.
Frame::Lead* leads = nullptr;

Frame& frame_for(const char* function) {
    Frame* frame = Frame::current();
    frame = frame == nullptr && omp_in_parallel() != 0 ? Frame::Lead::of_unknown_member() : frame;
    if (frame == nullptr) {
        exit_at_once(std::string(function) + " may only be called inside a variant" +
                     (omp_in_parallel() != 0 ? "; in one, call it before the parallel region" : ""));
    }
    return *frame;
}

void* require(void* answer, const char* complaint) {
    if (answer == nullptr) {
        tutti_fail(complaint);
    }
    return answer;
}

template <class Ask>
void* attempt(const Ask& ask) {
    try {
        return ask();
    } catch (const std::exception& fault) {
        tutti_fail(fault.what());
        return nullptr;
    }
}

}  // namespace

Frame::Lead::Lead(Frame& frame) : outer_(leader_.exchange(&frame)) {
    if (outer_ == nullptr) {
        const Lock lock(variants_mutex());
        next_ = std::exchange(leads, this);
    }
}

Frame::Lead::~Lead() {
    const Lock lock(variants_mutex());
    leader_ = outer_;
    for (Lead** link = &leads; outer_ == nullptr && *link != nullptr; link = &(*link)->next_) {
        if (*link == this) {
            *link = next_;
            break;
        }
    }
}

Frame* Frame::Lead::of_unknown_member() {
    const Lock lock(variants_mutex());
    Frame* found = nullptr;
    for (const Lead* lead = leads; lead != nullptr; lead = lead->next_) {
        Frame* frame = lead->leader_;
        if (frame->variant.target == TUTTI_OPENMP && std::exchange(found, frame) != nullptr) {
            return nullptr;
        }
    }
    return found;
}

}  // namespace tutti::runtime

using tutti::runtime::attempt;
using tutti::runtime::Frame;
using tutti::runtime::frame_for;
using tutti::runtime::require;

int tutti_num_threads() {
    if (const Frame* frame = Frame::current()) {
        return frame->threads;
    }
    return omp_in_parallel() != 0 ? omp_get_num_threads() : omp_get_max_threads();
}

int64_t tutti_part_start() {
    // Called directly, a variant has all the items.
    Frame* frame = Frame::current();
    frame = frame == nullptr && omp_in_parallel() != 0 ? Frame::Lead::of_unknown_member() : frame;
    // Its items may then have been ordered, or its prepared state be another part's.
    if (frame != nullptr && (!frame->part_start || (frame->preparing && frame->part_start != 0 &&
                                                    frame->variant.asks_for_start == 0))) {
        tutti_fail(
            "it asks where its part starts in code that compose has not seen; call tutti_part_start in its "
            "own source");
    }
    return frame != nullptr ? frame->part_start.value_or(0) : 0;
}

CUstream_st* tutti_cuda_stream() {
    // Called directly, a variant is an ordinary function that launches on the default stream.
    Frame* frame = Frame::current();
    return frame == nullptr ? nullptr : static_cast<CUstream_st*>(frame->space.cuda_stream());
}

_cl_command_queue* tutti_opencl_queue() {
    void* queue = frame_for("tutti_opencl_queue").space.opencl_queue();
    return static_cast<_cl_command_queue*>(require(queue, "only an OpenCL variant has a queue"));
}

_cl_kernel* tutti_opencl_kernel(const char* name) {
    Frame& frame = frame_for("tutti_opencl_kernel");
    return static_cast<_cl_kernel*>(attempt([&] {
        return require(frame.space.opencl_kernel(frame.variant, name), "only an OpenCL variant has kernels");
    }));
}

void* tutti_scratch(size_t bytes) {
    Frame& frame = frame_for("tutti_scratch");
    return attempt([&] { return reinterpret_cast<void*>(frame.space.scratch().lend(bytes, frame.scratch)); });
}

void tutti_keep(void* state, void (*release)(void*)) {
    const Frame& frame = frame_for("tutti_keep");
    if (frame.preparing) {
        frame.kept->keep(state, release);
    } else {
        tutti_fail("only a `prepare` function may keep state");
    }
}

void* tutti_keep_memory(size_t bytes) {
    const Frame& frame = frame_for("tutti_keep_memory");
    return attempt([&] {
        static std::recursive_mutex teams_take_turns;
        const std::lock_guard guard(teams_take_turns);
        return require(frame.preparing ? frame.kept->keep_memory(bytes) : nullptr,
                       "only a `prepare` function may keep memory; a variant has tutti_scratch");
    });
}

void* tutti_prepared() {
    const Frame& frame = frame_for("tutti_prepared");
    return require(frame.kept != nullptr ? frame.kept->state() : nullptr,
                   "it asks for prepared state, but no `prepare` function has kept any");
}

void tutti_fail(const char* message) {
    Frame& frame = frame_for("tutti_fail");
    static std::mutex teams_take_turns;
    const std::lock_guard guard(teams_take_turns);
    if (!frame.fault) {
        frame.fault = message != nullptr ? message : "it gave no reason";
    }
}
