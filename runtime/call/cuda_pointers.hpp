// Containers that adopt the application's CUDA memory, or hand theirs out to it. Where Tutti drives that GPU,
// nothing is copied that need not be. Where it does not, the values go through the host.
// All of it needs the monitor's lock.
#pragma once

#include "call/engine.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {

/// Throws if such a use would conflict with a live tutti::CudaView.
inline void check_not_handed_out(const Storage& storage, bool writing) {
    for (const Storage::Handout& handout : storage.handouts) {
        if (writing || handout.writing) {
            throw Error(
                "a container is used while a view from cuda_read() or cuda_write() is alive; end the view "
                "first");
        }
    }
}

/// At a storage's end: gives the device memory that it has adopted the latest values.
void return_cuda_memory(Lock& lock, Engine* engine, Storage& storage);

/// At exit, for views that will never end.
void recall_handouts(Lock& lock, Storage& storage);

}  // namespace tutti::runtime
