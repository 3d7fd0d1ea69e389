// What an interface says about cutting its calls.

#include <fmt/core.h>

#include <algorithm>

#include "compose/plan.hpp"
#include "ir/extent.hpp"
#include "ir/members.hpp"
#include "ir/phrases.hpp"

namespace tutti::tool {
namespace {

void check_operand(Interface& interface, const Written& name, bool must_be_written,
                   Diagnostics& diagnostics) {
    const Parameter* parameter = parameter_named(interface, without_blanks_if_member(name), diagnostics);
    if (parameter != nullptr &&
        (!parameter->is_operand() || (must_be_written && parameter->access == Access::read))) {
        diagnostics.error(name.where, fmt::format("'{}' is no operand{}; name one that is", name.text,
                                                  must_be_written ? " that is written" : ""));
    }
}

}  // namespace

void check_splitting(Interface& interface, Diagnostics& diagnostics) {
    const Splitting& splitting = interface.splitting;
    const auto depends_on_it = [&](const Parameter& parameter) {
        return std::ranges::any_of(parameter.extents, [&](const Written& extent) {
            return names_parameter(interface, extent.text, splitting.extent.text);
        });
    };
    if (splitting.extent && parameter_named(interface, splitting.extent, diagnostics) != nullptr &&
        std::ranges::none_of(interface.parameters, depends_on_it)) {
        diagnostics.error(splitting.extent.where,
                          fmt::format("'{}' gives no operand's extent; split along a parameter that does",
                                      splitting.extent.text));
    }
    for (const Written& halo : splitting.halos) {
        parse(halo, diagnostics, [&](const std::string&) {
            const auto [operand, width] = around_colon(halo);
            if (!width) {
                throw SyntaxError("a halo is an operand and a width; write it like 'x: 1'");
            }
            check_expression(width.text);
            check_operand(interface, operand, false, diagnostics);
        });
    }
    // In "+: a, b", the second operand has the first one's operation.
    for (const Written& reduction : splitting.reductions) {
        const auto [first, second] = around_colon(reduction);
        if (second ? contains({"+", "min", "max"}, first.text) : &reduction != splitting.reductions.data()) {
            check_operand(interface, second ? second : first, true, diagnostics);
        } else {
            diagnostics.error(reduction.where,
                              "a reduction is +, min or max, and an operand; write it like '+: sum'");
        }
    }
    parse(splitting.cost, diagnostics, check_expression);
    if (!splitting.extent && (splitting.cost || !splitting.halos.empty() || !splitting.reductions.empty())) {
        diagnostics.error(interface.name.where,
                          "halo, reduce and cost describe a split; add split, or remove them");
    }
}

}  // namespace tutti::tool
