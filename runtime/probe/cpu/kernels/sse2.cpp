#include <emmintrin.h>

#include "probe/cpu/kernels/loops.hpp"

namespace tutti::runtime::cpu {
namespace {

struct Sse2 {
    using Floats [[gnu::vector_size(16)]] = float;
    using Doubles [[gnu::vector_size(16)]] = double;
    static constexpr std::size_t chains = 12;

    static void stream(double* to, Doubles values) { _mm_stream_pd(to, values); }
    static void drain() { _mm_sfence(); }
};

}  // namespace

constinit const InstructionSet sse2_set = Loops<Sse2>::set("SSE2");

}  // namespace tutti::runtime::cpu
