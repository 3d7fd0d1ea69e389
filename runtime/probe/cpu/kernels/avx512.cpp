#include <immintrin.h>

#include "probe/cpu/kernels/loops.hpp"

namespace tutti::runtime::cpu {
namespace {

struct Avx512 {
    using Floats [[gnu::vector_size(64)]] = float;
    using Doubles [[gnu::vector_size(64)]] = double;
    static constexpr std::size_t chains = 24;

    static void stream(double* to, Doubles values) { _mm512_stream_pd(to, values); }
    static void drain() { _mm_sfence(); }
};

}  // namespace

constinit const InstructionSet avx512_set = Loops<Avx512>::set("AVX-512");

}  // namespace tutti::runtime::cpu
