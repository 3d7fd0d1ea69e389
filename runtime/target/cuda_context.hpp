#pragma once

#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace tutti::runtime {

/// Makes a device current for a while, on a thread that may be the application's. A fault shows at its first
/// use.
///
/// What is put back is the driver's context. Setting the device back instead would start the first GPU, at
/// the cost of its memory, in every rank that never uses it.
class OnDevice {
public:
    explicit OnDevice(int device) {
        if (driver().get_context != nullptr) {
            driver().get_context(&before_);
        }
        // Most threads have it already, and asking is the quicker.
        int current = -1;
        if (before_ != nullptr && cudaGetDevice(&current) == cudaSuccess && current == device &&
            before_ == last_entered) {
            before_ = nullptr;
        } else if (cudaSetDevice(device) == cudaSuccess && driver().get_context != nullptr) {
            driver().get_context(&last_entered);
        }
    }
    ~OnDevice() {
        if (before_ != nullptr) {
            driver().set_context(before_);
        }
    }
    OnDevice(const OnDevice&) = delete;
    OnDevice& operator=(const OnDevice&) = delete;

private:
    struct Driver {
        int (*get_context)(void**) = nullptr;
        int (*set_context)(void*) = nullptr;
    };

    /// It is not linked, so that programs start on machines without one.
    static const Driver& driver() {
        static const Driver loaded = [] {
            Driver found;
            if (void* library = dlopen("libcuda.so.1", RTLD_LAZY)) {
                found.get_context = reinterpret_cast<int (*)(void**)>(dlsym(library, "cuCtxGetCurrent"));
                found.set_context = reinterpret_cast<int (*)(void*)>(dlsym(library, "cuCtxSetCurrent"));
            }
            return found;
        }();
        return loaded;
    }

    /// The primary context of the device that this thread last made current.
    static inline thread_local void* last_entered = nullptr;

    void* before_ = nullptr;
};

}  // namespace tutti::runtime
