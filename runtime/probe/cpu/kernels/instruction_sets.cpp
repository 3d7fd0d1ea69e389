#include "probe/cpu/kernels/instruction_sets.hpp"

namespace tutti::runtime::cpu {

std::vector<const InstructionSet*> instruction_sets() {
    std::vector<const InstructionSet*> sets = {&scalar_set};
#ifdef TUTTI_HAS_X86_KERNELS
    sets.push_back(&sse2_set);
    // These also ask whether the system saves the wider registers.
    if (__builtin_cpu_supports("avx")) {
        sets.push_back(&avx_set);
    }
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        sets.push_back(&avx2_set);
    }
    if (__builtin_cpu_supports("avx512f")) {
        sets.push_back(&avx512_set);
    }
#else
    sets.push_back(&portable_set);
#endif
    return sets;
}

}  // namespace tutti::runtime::cpu
