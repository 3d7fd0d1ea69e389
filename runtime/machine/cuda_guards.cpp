#include "machine/cuda_guards.hpp"

#include <cuda_runtime_api.h>
#include <fmt/core.h>
#include <starpu.h>

#include <filesystem>

#include "machine/machine.hpp"
#include "support/imports.hpp"
#include "support/notice.hpp"

namespace tutti::runtime {
namespace {

int skip_reset() {
    return cudaSuccess;
}

/// StarPU cannot go on from here, and nothing can be thrown through it.
[[noreturn]] void meet_fault(const char* /*function*/, const char* /*file*/, int /*line*/,
                             cudaError_t status) {
    const std::string reason =
        fmt::format("a copy or an allocation failed, perhaps through a kernel before it: CUDA: {}",
                    cudaGetErrorString(status));
    // While StarPU starts or stops, the program is inside it, where it cannot be told.
    if (starpu_worker_get_id() >= 0 && Machine::is_in_service) {
        abandon_device(reason);
    }
    exit_at_once(reason);
}

void* substitute_for(std::string_view name) {
    return name == "cudaDeviceReset" || name == "cudaThreadExit" ? reinterpret_cast<void*>(skip_reset)
           : name == "starpu_cuda_report_error"                  ? reinterpret_cast<void*>(meet_fault)
                                                                 : nullptr;
}

}  // namespace

void guard_against_starpu_cuda() {
    redirect_imports(
        Callees::foreign_and_own, [](std::string_view name) { return substitute_for(name) != nullptr; },
        [](std::string_view file, const char* name) {
            const bool is_starpu = std::filesystem::path(file).filename().string().starts_with("libstarpu");
            return is_starpu ? substitute_for(name) : nullptr;
        });
}

}  // namespace tutti::runtime
