// StarPU's CUDA driver does two things that an application cannot live with.
#pragma once

namespace tutti::runtime {

/// Before StarPU starts. It resets each GPU once it has measured its bus, which would free all that the
/// application has there. And it aborts if a copy or an allocation meets the fault of an earlier kernel.
void guard_against_starpu_cuda();

}  // namespace tutti::runtime
