// The sets that any processor runs. The compiler maps the vectors to what the platform always has, as NEON.
#include "probe/cpu/kernels/loops.hpp"

namespace tutti::runtime::cpu {
namespace {

#ifdef TUTTI_HAS_X86_KERNELS
constexpr std::size_t chains_in_registers = 12;
#else
/// Other 64-bit processors have 32 registers.
constexpr std::size_t chains_in_registers = 24;
#endif

struct Scalar {
    using Floats = float;
    using Doubles = double;
    static constexpr std::size_t chains = chains_in_registers;
};

struct Portable {
    using Floats [[gnu::vector_size(16)]] = float;
    using Doubles [[gnu::vector_size(16)]] = double;
    static constexpr std::size_t chains = chains_in_registers;
};

}  // namespace

constinit const InstructionSet scalar_set = Loops<Scalar>::set("scalar");
constinit const InstructionSet portable_set = Loops<Portable>::set("128-bit");

}  // namespace tutti::runtime::cpu
