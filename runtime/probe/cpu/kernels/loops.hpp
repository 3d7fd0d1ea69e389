// The loops of every instruction set, written once over a `Unit` that names the set's registers.
//
// Each Unit is local to its file, and so then are these functions. They must call no shared inline function,
// not even std::array's: the linker might keep the AVX-512 copy of it for the whole program.
#pragma once

#include "probe/cpu/kernels/instruction_sets.hpp"

namespace tutti::runtime::cpu {

template <class Unit>
class Loops {
public:
    static constexpr InstructionSet set(const char* name) {
        InstructionSet loops = {name,
                                arithmetic<float, typename Unit::Floats>(),
                                arithmetic<double, Doubles>(),
                                read,
                                read_runs,
                                write<false>,
                                triad<false>,
                                nullptr,
                                nullptr};
        if constexpr (requires { Unit::stream(nullptr, Doubles{}); }) {
            loops.streaming_write = write<true>;
            loops.streaming_triad = triad<true>;
        }
        return loops;
    }

private:
    using Doubles = typename Unit::Doubles;

    template <class Real, class Vector>
    static constexpr std::size_t lanes_of = sizeof(Vector) / sizeof(Real);  // NOLINT(*-sizeof-expression)
    static constexpr std::size_t lanes = lanes_of<double, Doubles>;
    static constexpr std::size_t vectors_in_a_turn = 8;

    template <class Vector, class Real>
    static Vector load(const Real* from) {
        Vector vector;
        __builtin_memcpy(&vector, from, sizeof vector);
        return vector;
    }

    template <bool is_streaming, class Vector, class Real>
    static void store(Real* to, Vector vector) {
        if constexpr (is_streaming) {
            Unit::stream(to, vector);
        } else {
            __builtin_memcpy(to, &vector, sizeof vector);
        }
    }

    /// The compiler must take all memory as read and changed here, so no pass can stand for another.
    static void end_pass() { asm volatile("" ::: "memory"); }

    template <class Real, class Vector, std::size_t chains, class Step>
    static void advance(std::size_t steps, const Real* from, Real* to, Step step) {
        // Only an array that is indexed by constants alone lives in registers.
        Vector values[chains];
#pragma GCC unroll 32
        for (std::size_t chain = 0; chain < chains; ++chain) {
            values[chain] = load<Vector>(from + chain * lanes_of<Real, Vector>);
        }
        for (; steps > 0; --steps) {
#pragma GCC unroll 32
            for (std::size_t chain = 0; chain < chains; ++chain) {  // NOLINT(modernize-loop-convert)
                values[chain] = step(values[chain]);
            }
        }
#pragma GCC unroll 32
        for (std::size_t chain = 0; chain < chains; ++chain) {
            store<false>(to + chain * lanes_of<Real, Vector>, values[chain]);
        }
    }

    template <class Real, class Vector, std::size_t chains>
    static void compute(Operation operation, Real operand, std::size_t steps, const Real* from, Real* to) {
        const auto run = [&](auto step) { advance<Real, Vector, chains>(steps, from, to, step); };
        switch (operation) {
            case Operation::add:
                return run([operand](Vector x) { return x + operand; });
            case Operation::multiply:
                return run([operand](Vector x) { return x * operand; });
            case Operation::multiply_add:
                return run([operand](Vector x) { return x * operand + x; });
            case Operation::divide:
                return run([operand](Vector x) { return x / operand; });
        }
    }

    template <class Real, class Vector>
    static constexpr Arithmetic<Real> arithmetic() {
        return {lanes_of<Real, Vector>, Unit::chains, compute<Real, Vector, 1>,
                compute<Real, Vector, Unit::chains>};
    }

    template <std::size_t count>
    static double total_of(const Doubles (&sums)[count]) {
        Doubles sum = sums[0];
#pragma GCC unroll 8
        for (std::size_t index = 1; index < count; ++index) {
            sum += sums[index];
        }
        double parts[lanes];
        store<false>(parts, sum);
        double total = 0;
        for (const double part : parts) {
            total += part;
        }
        return total;
    }

    template <std::size_t vectors>
    [[gnu::always_inline]] static void add_up(Doubles (&sums)[vectors], const double* from,
                                              std::size_t count) {
        for (const double* const end = from + count; from < end; from += vectors * lanes) {
#pragma GCC unroll 8
            for (std::size_t vector = 0; vector < vectors; ++vector) {
                sums[vector] += load<Doubles>(from + vector * lanes);
            }
        }
    }

    static double read(const double* from, std::size_t count, std::size_t passes) {
        Doubles sums[vectors_in_a_turn] = {};
        for (; passes > 0; --passes, end_pass()) {
            add_up(sums, from, count);
        }
        return total_of(sums);
    }

    static double read_runs(const double* from, const std::size_t* starts, std::size_t runs,
                            std::size_t length) {
        Doubles sums[doubles_in_shortest_run / lanes] = {};
        for (std::size_t run = 0; run < runs; ++run) {
            add_up(sums, from + starts[run], length);
        }
        return total_of(sums);
    }

    template <bool is_streaming, class ValueAt>
    static void fill(double* to, std::size_t count, std::size_t passes, ValueAt value_at) {
        for (; passes > 0; --passes, end_pass()) {
            for (std::size_t turn = 0; turn < count; turn += vectors_in_a_turn * lanes) {
#pragma GCC unroll 8
                for (std::size_t vector = 0; vector < vectors_in_a_turn; ++vector) {
                    store<is_streaming>(to + turn + vector * lanes, value_at(turn + vector * lanes));
                }
            }
        }
        if constexpr (is_streaming) {
            Unit::drain();
        }
    }

    template <bool is_streaming>
    static void write(double* to, double value, std::size_t count, std::size_t passes) {
        const Doubles values = Doubles{} + value;
        fill<is_streaming>(to, count, passes, [=](std::size_t) { return values; });
    }

    template <bool is_streaming>
    static void triad(double* a, const double* b, const double* c, double scale, std::size_t count,
                      std::size_t passes) {
        fill<is_streaming>(a, count, passes, [=](std::size_t at) {
            return load<Doubles>(b + at) * scale + load<Doubles>(c + at);
        });
    }
};

}  // namespace tutti::runtime::cpu
