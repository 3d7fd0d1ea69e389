// The application's own device memory, which is reached from its threads and needs no worker.
// Each function but the last two throws a tutti::Error on a fault, or in a build without CUDA.
#pragma once

#include "target/space.hpp"

namespace tutti::runtime {

int current_cuda_device();
/// The device that has all of these bytes.
int cuda_device_of(std::uintptr_t begin, std::size_t bytes);

/// On the current device.
std::uintptr_t allocate_on_cuda(std::size_t bytes);
/// Either way between the host and a device; done on return.
void copy_with_cuda(int device, Rows to, Rows from, RowShape shape);

void free_on_cuda(std::uintptr_t address) noexcept;
/// For every stream. A kernel's fault stays with the process, so whoever uses the device next learns of it.
void wait_for_cuda(int device) noexcept;

}  // namespace tutti::runtime
