/* The machine that the program is running on, as hwloc and the drivers describe it. Constraints compile to
 * calls of these functions, and programs may make them too. C99 and C++11.
 *
 * The names, where N counts from 1:
 *
 *   cpu.count  cpu.cores  cpu.threads           packages, and the cores and hardware threads of all
 *   cpu.N.cores  .threads  .frequency_mhz  .l1_bytes  .l2_bytes  .l3_bytes
 *   cpu.has.FEATURE                             1 or 0; FEATURE is a flag of /proc/cpuinfo, such as avx2
 *   memory.count  memory.bytes  memory.N.bytes  NUMA nodes
 *   gpu.count                                   CUDA's devices or, with none, OpenCL's GPUs
 *   gpu.N.cores  .multiprocessors  .compute_capability  .frequency_mhz  .memory_bytes  .shared_memory_bytes
 *        .constant_memory_bytes  .l2_bytes  .max_threads_per_block  .max_block_x  .max_grid_x  (also y, z)
 *   opencl.count                                OpenCL devices of any kind
 */
#ifndef TUTTI_PLATFORM_H
#define TUTTI_PLATFORM_H

#ifdef __cplusplus
extern "C" {
#endif

/* Zero for what the machine does not have. A compute capability is a number such as 8.6. */
double tutti_platform(const char* name);

/* Whether the shared library lib<name> is installed in that version, such as "5.0", or a later one. An empty
 * version accepts any. "cuda" means CUDA's runtime library. */
int tutti_has_library(const char* name, const char* version);

#ifdef __cplusplus
}
#endif

#endif
