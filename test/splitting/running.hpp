// Runs a function of work.hpp on a variant's operands: on one thread of a GPU, or on the host, through
// mappings of any OpenCL buffers.
#pragma once

#include <tutti/variant.h>

#if defined(__CUDACC__)
#define NAMED(interface) interface##_cuda

template <auto Work, class... Arguments>
__global__ void on_one_thread(Arguments... arguments) {
    Work(arguments...);
}

template <auto Work, class... Arguments>
static void run(Arguments... arguments) {
    on_one_thread<Work><<<1, 1, 0, tutti::cuda_stream()>>>(arguments...);
}
#elif defined(FOR_OPENCL)
#include <CL/cl.h>

#include <type_traits>
#define NAMED(interface) interface##_opencl

template <class Value>
struct Mapped {
    explicit Mapped(Value given) : value(given) {}
    Value value;
};

template <class Element>
struct Mapped<Element*> {
    explicit Mapped(Element* given)
        : buffer(static_cast<cl_mem>(const_cast<void*>(static_cast<const void*>(given)))) {
        std::size_t bytes = 0;
        if (buffer != nullptr &&
            clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof bytes, &bytes, nullptr) == CL_SUCCESS) {
            value = static_cast<Element*>(
                clEnqueueMapBuffer(tutti::opencl_queue(), buffer, CL_TRUE,
                                   std::is_const_v<Element> ? CL_MAP_READ : CL_MAP_READ | CL_MAP_WRITE, 0,
                                   bytes, 0, nullptr, nullptr, nullptr));
        }
    }
    ~Mapped() {
        if (value != nullptr) {
            clEnqueueUnmapMemObject(tutti::opencl_queue(), buffer,
                                    const_cast<void*>(static_cast<const void*>(value)), 0, nullptr, nullptr);
        }
    }
    Mapped(const Mapped&) = delete;
    Mapped& operator=(const Mapped&) = delete;

    cl_mem buffer;
    Element* value = nullptr;
};

template <auto Work, class... Arguments>
static void run(Arguments... arguments) {
    Work(Mapped<Arguments>(arguments).value...);
}
#else
#define NAMED(interface) interface##_cpu

template <auto Work, class... Arguments>
static void run(Arguments... arguments) {
    Work(arguments...);
}
#endif
