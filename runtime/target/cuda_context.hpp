#pragma once

#include <dlfcn.h>

namespace tutti::runtime {

/// Makes a CUDA context current for a while, on a thread that may be the application's. cudaSetDevice() could
/// not be undone: on a thread that had no device, setting the first one back would start it, at the cost of
/// its memory. Setting a context fails only once the driver has shut down, and then so does the next call.
class InContext {
public:
    explicit InContext(void* context) : before_(current()) {
        if (context != before_) {
            driver().set_context(context);
        }
    }
    ~InContext() {
        if (current() != before_) {
            driver().set_context(before_);
        }
    }
    InContext(const InContext&) = delete;
    InContext& operator=(const InContext&) = delete;

    /// Null if the thread has none.
    static void* current() {
        void* context = nullptr;
        if (driver().get_context != nullptr) {
            driver().get_context(&context);
        }
        return context;
    }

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

    void* before_;
};

}  // namespace tutti::runtime
