#include <immintrin.h>

#include "probe/cpu/kernels/loops.hpp"

namespace tutti::runtime::cpu {
namespace {

struct Avx {
    using Floats [[gnu::vector_size(32)]] = float;
    using Doubles [[gnu::vector_size(32)]] = double;
    static constexpr std::size_t chains = 12;

    static void stream(double* to, Doubles values) { _mm256_stream_pd(to, values); }
    static void drain() { _mm_sfence(); }
};

}  // namespace

constinit const InstructionSet avx_set = Loops<Avx>::set("AVX");

}  // namespace tutti::runtime::cpu
