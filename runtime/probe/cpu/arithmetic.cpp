// Latency is one dependent chain on one thread. Rate is enough independent chains to fill the units.
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numeric>

#include "probe/cpu/benchmarks.hpp"
#include "probe/cpu/kernels/instruction_sets.hpp"

namespace tutti::runtime::cpu {
namespace {

/// Too many for two calls to overlap much, and too few for a float to overflow.
constexpr std::size_t steps_in_a_call = 16384;
/// Each step changes a value by this share, which is more than the rounding of all steps together.
constexpr double growth = 1.0 / 1024;

struct Instruction {
    const char* name;
    Operation operation;
    double operand;
    double flops;
};

constexpr std::array<Instruction, 4> instructions = {{
    {"add", Operation::add, 1, 1},
    {"multiply", Operation::multiply, 1 + growth, 1},
    {"multiply-add", Operation::multiply_add, growth, 2},
    {"divide", Operation::divide, 1 + growth, 1},
}};

template <class Real>
void check_chains(Operation operation, const std::vector<Real>& from, const std::vector<Real>& to) {
    constexpr auto steps = static_cast<double>(steps_in_a_call);
    const double factor = std::pow(1 + growth, operation == Operation::divide ? -steps : steps);
    for (std::size_t index = 0; index < from.size(); ++index) {
        check_result(operation == Operation::add
                         ? to[index] == from[index] + steps
                         : std::abs(to[index] / (from[index] * factor) - 1) < growth / 2,
                     "arithmetic");
    }
}

/// Gives the seconds for one step of all of `values`.
template <class Real>
Figure time_chains(Team& team, typename Arithmetic<Real>::Kernel kernel, std::size_t values,
                   const Instruction& instruction, const Effort& effort) {
    std::vector<Real> from(values);
    std::iota(from.begin(), from.end(), Real{1});
    std::vector<std::vector<Real>> results(team.size(), from);
    const Figure call = team.time_step(
        [&](std::size_t member) {
            kernel(instruction.operation, static_cast<Real>(instruction.operand), steps_in_a_call,
                   from.data(), results[member].data());
        },
        effort);
    for (const std::vector<Real>& to : results) {
        check_chains(instruction.operation, from, to);
    }
    return scaled(call, 1.0 / steps_in_a_call);
}

template <class Real>
Figure latency_ns(Team& team, const Arithmetic<Real>& unit, const Instruction& instruction) {
    return scaled(time_chains<Real>(team, unit.one_chain, unit.lanes, instruction, {millisecond, 15}), 1e9);
}

template <class Real>
Figure gflop_s(Team& team, const Arithmetic<Real>& unit, const Instruction& instruction,
               const Effort& effort) {
    const std::size_t values = unit.chains * unit.lanes;
    return giga_rate(static_cast<double>(values) * instruction.flops,
                     time_chains<Real>(team, unit.all_chains, values, instruction, effort));
}

std::string label_of(const InstructionSet& set, const Instruction& instruction) {
    return fmt::format("{} {}", set.name, instruction.name);
}

}  // namespace

void measure_instruction_latency(Workbench& bench, Findings& findings) {
    Table& table = findings.table;
    table.unit = "ns";
    table.columns = {"float", "double"};
    table.note = "A multiply-add is two instructions in a set that does not fuse them.";
    Team team = bench.team_of(1);
    for (const InstructionSet* set : instruction_sets()) {
        for (const Instruction& instruction : instructions) {
            table.rows.push_back(
                {label_of(*set, instruction),
                 {latency_ns(team, set->floats, instruction), latency_ns(team, set->doubles, instruction)}});
        }
    }
}

void measure_arithmetic_rate(Workbench& bench, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GFLOP/s";
    table.note = "A multiply-add counts as two operations.";
    for (const std::size_t threads : bench.one_and_all()) {
        table.columns.push_back("float, " + label_of_threads(threads));
        table.columns.push_back("double, " + label_of_threads(threads));
    }
    const std::vector<const InstructionSet*> sets = instruction_sets();
    for (const InstructionSet* set : sets) {
        for (const Instruction& instruction : instructions) {
            const bool gives_rates = instruction.operation == Operation::multiply_add &&
                                     (set == sets.front() || set == sets.back());
            if (!gives_rates && !bench.is_full()) {
                continue;
            }
            const Effort effort = gives_rates ? bench.effort() : Effort{millisecond, 15};
            std::vector<Figure> figures;
            for (const std::size_t threads : bench.one_and_all()) {
                Team team = bench.team_of(threads);
                figures.push_back(gflop_s(team, set->floats, instruction, effort));
                figures.push_back(gflop_s(team, set->doubles, instruction, effort));
            }
            table.rows.push_back({label_of(*set, instruction), {figures.begin(), figures.end()}});
            if (gives_rates && set == sets.front()) {
                findings.rates["core_scalar_gflop_s"] = figures[1].median;
            } else if (gives_rates) {
                findings.rates["core_float_gflop_s"] = figures[0].median;
                findings.rates["core_double_gflop_s"] = figures[1].median;
                findings.rates["float_gflop_s"] = figures[figures.size() - 2].median;
                findings.rates["double_gflop_s"] = figures.back().median;
            }
        }
    }
    findings.rates["measured_threads"] = static_cast<double>(bench.processors().cores());
}

}  // namespace tutti::runtime::cpu
