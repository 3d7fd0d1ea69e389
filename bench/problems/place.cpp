#include <cstddef>

void place_cpu(std::size_t /*size*/, void* /*bytes*/) {}
void place_cuda(std::size_t /*size*/, void* /*bytes*/) {}
void place_opencl(std::size_t /*size*/, void* /*bytes*/) {}
void forget_cpu(std::size_t /*size*/, void* /*bytes*/) {}
