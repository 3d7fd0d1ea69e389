// The inner loops, once for each instruction set. Only a set's own file is compiled with its flags, and is
// reached through these pointers, so the program runs on any processor and no caller sees into a loop.
#pragma once

#include <cstddef>
#include <vector>

namespace tutti::runtime::cpu {

/// One step of a chain makes x into x + a, x * a, x * a + x or x / a.
enum class Operation { add, multiply, multiply_add, divide };

template <class Real>
struct Arithmetic {
    using Kernel = void (*)(Operation operation, Real operand, std::size_t steps, const Real* from, Real* to);

    std::size_t lanes;
    std::size_t chains;  ///< enough to fill the units, and few enough to stay in registers
    Kernel one_chain;    ///< over `lanes` values
    Kernel all_chains;   ///< over `chains * lanes` values
};

/// An array's length is a multiple of this, and it starts on a multiple of 64 bytes.
inline constexpr std::size_t doubles_in_a_turn = 64;
/// A run's length is a multiple of this.
inline constexpr std::size_t doubles_in_shortest_run = 8;

using WriteKernel = void (*)(double* to, double value, std::size_t count, std::size_t passes);
/// a = b * scale + c
using TriadKernel = void (*)(double* a, const double* b, const double* c, double scale, std::size_t count,
                             std::size_t passes);

struct InstructionSet {
    const char* name;
    Arithmetic<float> floats;
    Arithmetic<double> doubles;
    /// Gives the sum over all passes.
    double (*read)(const double* from, std::size_t count, std::size_t passes);
    /// Gives the sum of the runs that start at those indices.
    double (*read_runs)(const double* from, const std::size_t* starts, std::size_t runs, std::size_t length);
    WriteKernel write;
    TriadKernel triad;
    WriteKernel streaming_write;  ///< null, as is the next, where no store bypasses the caches
    TriadKernel streaming_triad;
};

/// Those that this processor runs: the scalar one first, and the widest last.
std::vector<const InstructionSet*> instruction_sets();

inline const InstructionSet& widest_set() {
    return *instruction_sets().back();
}

extern const InstructionSet scalar_set, portable_set, sse2_set, avx_set, avx2_set, avx512_set;

}  // namespace tutti::runtime::cpu
