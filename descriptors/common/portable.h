// Lets one function serve C++, CUDA and OpenCL C.
#ifndef TUTTI_LIBRARY_PORTABLE_H
#define TUTTI_LIBRARY_PORTABLE_H

#if defined(__OPENCL_VERSION__)
#define TUTTI_PORTABLE
#define TUTTI_GLOBAL __global
#elif defined(__CUDACC__)
#define TUTTI_PORTABLE static __device__ __forceinline__
#define TUTTI_GLOBAL
#else
#define TUTTI_PORTABLE static inline
#define TUTTI_GLOBAL
#endif

#endif
