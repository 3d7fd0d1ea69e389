#include "call/arguments.hpp"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

std::string shape(std::int64_t rows, std::int64_t cols) {
    return rows == 1 ? std::to_string(cols) : fmt::format("{} x {}", rows, cols);
}

bool a_written_operand_overlaps(const std::vector<Use>& uses) {
    for (const Use& written : uses) {
        const auto overlaps = [&](const Use& other) {
            return &other != &written && other.footprint.overlaps(written.footprint);
        };
        if (written.writes && std::ranges::any_of(uses, overlaps)) {
            return true;
        }
    }
    return false;
}

Demand demand_of(const Call& call, const Invocation& invocation) {
    constexpr double most_flops = 1e30;
    const tutti_interface& interface = invocation.interface;
    const double flops = interface.counts_flops != 0 ? invocation.context[interface.context_count] : 0;
    Demand demand = {flops > 0 && flops < most_flops ? flops : 0};
    double bytes_of_floats = 0;
    double bytes_of_doubles = 0;
    for (const Use& use : call.uses) {
        const auto bytes = static_cast<double>(use.footprint.bytes());
        const tutti_numbers numbers = call.arguments[use.parameter].numbers;
        demand.bytes += use.reads && use.writes ? 2 * bytes : bytes;
        bytes_of_floats += numbers == TUTTI_FLOATS ? bytes : 0;
        bytes_of_doubles += numbers == TUTTI_DOUBLES || numbers == TUTTI_LONG_DOUBLES ? bytes : 0;
    }
    // Other elements, integers above all, are given the benefit of the higher rate.
    demand.is_single_precision = bytes_of_floats >= bytes_of_doubles;
    return demand;
}

}  // namespace

void refuse_argument(const tutti_interface& interface, std::size_t parameter, const std::string& complaint) {
    throw Error(fmt::format("{}: '{}' {}", interface.name, interface.parameters[parameter].name, complaint));
}

Footprint footprint_of(const tutti_argument& argument) {
    const auto size = [](std::int64_t count) {
        return static_cast<std::size_t>(std::max<std::int64_t>(count, 0));
    };
    return Footprint::of_rows(argument.data, size(argument.cols) * argument.element_bytes,
                              size(argument.rows), size(argument.row_stride) * argument.element_bytes);
}

Footprint checked_footprint(const Invocation& invocation, std::size_t parameter) {
    const tutti_argument& operand = invocation.arguments[parameter];
    if (operand.rows < 0 || operand.cols < 0) {
        refuse_argument(invocation.interface, parameter,
                        "has a negative extent: " + shape(operand.rows, operand.cols));
    }
    if (operand.rows == 0 || operand.cols == 0) {
        return {};
    }
    std::int64_t reach = 0;
    std::int64_t bytes = 0;
    if (__builtin_mul_overflow(operand.rows - 1, operand.row_stride, &reach) ||
        __builtin_add_overflow(reach, operand.cols, &reach) ||
        __builtin_mul_overflow(reach, operand.element_bytes, &bytes)) {
        refuse_argument(invocation.interface, parameter,
                        fmt::format("has an extent of {}, more than any memory holds",
                                    shape(operand.rows, operand.cols)));
    }
    if (operand.held_rows >= 0 && (operand.rows > operand.held_rows || operand.cols > operand.held_cols)) {
        const bool is_gapped = operand.rows == 1 && operand.held_rows > 1;
        refuse_argument(invocation.interface, parameter,
                        fmt::format("needs {} elements{}, but its container holds {} x {}",
                                    shape(operand.rows, operand.cols), is_gapped ? " in a row" : "",
                                    operand.held_rows, operand.held_cols));
    }
    if (operand.held_rows < 0 && operand.held_cols >= 0 && reach > operand.held_cols) {
        refuse_argument(
            invocation.interface, parameter,
            fmt::format("needs {} elements, but its container holds {}", reach, operand.held_cols));
    }
    if (operand.data == nullptr) {
        refuse_argument(
            invocation.interface, parameter,
            fmt::format("is a null pointer, but its extent is {}", shape(operand.rows, operand.cols)));
    }
    return footprint_of(operand);
}

void read_arguments(Call& call, const Invocation& invocation) {
    const tutti_interface& interface = invocation.interface;
    call.arguments.assign(invocation.arguments, invocation.arguments + interface.parameter_count);
    call.context.values.assign(invocation.context, invocation.context + interface.context_count);
    call.split = invocation.split;
    // Until the items have been weighed.
    call.context.values.insert(call.context.values.end(), interface.has_costs != 0 ? 2 : 0, 1);
    call.verdicts.clear();
    for (std::size_t variant = 0; invocation.allowed != nullptr && variant < interface.variant_count;
         ++variant) {
        call.verdicts.push_back(invocation.allowed[variant] != 0 ? Verdict::allowed
                                                                 : Verdict::against_constraints);
    }
    bool has_container = false;
    for (std::size_t parameter = 0; parameter < interface.parameter_count; ++parameter) {
        const tutti_access access = interface.parameters[parameter].access;
        call.terms.has_result = call.terms.has_result || access == TUTTI_RESULT;
        if (!is_operand(interface.parameters[parameter])) {
            continue;
        }
        auto* storage = static_cast<Storage*>(invocation.arguments[parameter].storage);
        has_container = has_container || storage != nullptr;
        call.terms.blocking = call.terms.blocking || storage == nullptr;
        if (const Footprint footprint = checked_footprint(invocation, parameter); footprint.bytes() > 0) {
            call.uses.push_back(
                {parameter, footprint, storage, access != TUTTI_OVERWRITE, access != TUTTI_READ});
        }
    }
    call.terms.blocking = call.terms.blocking || !has_container || call.terms.has_result;
    call.terms.host_only = a_written_operand_overlaps(call.uses);
    call.context.demand = demand_of(call, invocation);
}

void copy_values(Call& call) {
    if (call.terms.blocking || std::exchange(call.terms.has_own_values, true)) {
        return;
    }
    const auto lines_for = [&](std::size_t parameter) {
        const bool is_value = call.interface().parameters[parameter].access == TUTTI_VALUE;
        return is_value
                   ? (call.arguments[parameter].element_bytes + sizeof(Call::Line) - 1) / sizeof(Call::Line)
                   : 0;
    };
    std::size_t lines = 0;
    for (std::size_t parameter = 0; parameter < call.arguments.size(); ++parameter) {
        lines += lines_for(parameter);
    }
    call.values.resize(lines);
    Call::Line* next = call.values.data();
    for (std::size_t parameter = 0; parameter < call.arguments.size(); ++parameter) {
        if (tutti_argument& value = call.arguments[parameter]; lines_for(parameter) > 0) {
            value.data = std::memcpy(next, value.data, value.element_bytes);
            next += lines_for(parameter);
        }
    }
}

Footprint footprint_together(const Call& call, const Use& use) {
    Footprint together = use.footprint;
    bool written = use.writes;
    for (const Use& other : call.uses) {
        if (&other != &use && other.storage == use.storage) {
            together = together.hull(other.footprint);
            written = written || other.writes;
        }
    }
    return written ? together : use.footprint;
}

Footprint footprint_to_claim(const Call& call, const Use& use) {
    return call.terms.host_only && use.storage != nullptr ? footprint_together(call, use) : use.footprint;
}

}  // namespace tutti::runtime
