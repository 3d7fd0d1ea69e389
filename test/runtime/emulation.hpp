// Runs a host function as a device variant: on copies of what the device's buffers hold at that moment.
// A stale buffer, a wrong offset or a missing wait shows in the result just as it would with a kernel.
#pragma once

#include "kit.hpp"

/// Only enqueues, so the runtime may leave it running.
Body on_cuda(const std::vector<tutti_parameter>& parameters, const Body& body);
Body on_opencl(const std::vector<tutti_parameter>& parameters, const Body& body);

/// Inside a variant of that target: copies between two of its buffers, in order with its other work.
void copy_on(tutti_target target, void* to, void* from, std::size_t bytes);
