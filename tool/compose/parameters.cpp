// What each parameter is, given what the others say of it.

#include <fmt/core.h>

#include "compose/plan.hpp"
#include "ir/extent.hpp"
#include "ir/files.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

using Role = Parameter::Role;

class ParameterChecker {
public:
    ParameterChecker(Interface& interface, Diagnostics& diagnostics)
        : interface_(interface), diagnostics_(diagnostics) {}

    void check() {
        std::vector<Parameter>& parameters = interface_.parameters;
        for (Parameter& parameter : parameters) {
            add_row_extents(parameter);
            fold_extents(parameter);
            shape_container(parameter);
        }
        for (Parameter& parameter : parameters) {
            drop_partial_csr(parameter);
            if (parameter.csr) {
                shape_csr(parameter, *parameter.csr);
            }
        }
        for (Parameter& parameter : parameters) {
            settle_access(parameter);
            if (parameter.range) {
                check_range(parameter, *parameter.range);
            } else if (!parameter.is_operand() && !interface_.inputs &&
                       contains({"bool", "_Bool"}, parameter.type.base)) {
                parameter.range = Range{0, 1, 1, parameter.name.where};
            }
        }
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            for (const Written& extent : parameters[i].extents) {
                check_extent(extent);
            }
            if (parameters[i].row_width) {
                tie_row_width(i);
            }
        }
        for (const Parameter& parameter : parameters) {
            if (parameter.role == Role::row_width) {
                check_uses_of_width(parameter);
            }
        }
    }

private:
    Parameter* named(const Written& name) { return parameter_named(interface_, name, diagnostics_); }

    // The rows must reach a variant just as their type has them.
    void add_row_extents(Parameter& parameter) {
        const Words& rows = parameter.type.row_extents;
        const Written& name = parameter.name;
        if (rows.empty()) {
            return;
        }
        if (parameter.extents.size() != 1) {
            return diagnostics_.error(
                name.where,
                fmt::format(fmt::runtime(is_in_code(name.where)
                                             ? "'{0}' lacks its number of rows; name it, as in {0}[n]"
                                             : "numElements of '{0}' must be its number of rows alone"),
                            name.text));
        }
        if (parameter.row_width || parameter.csr || !parameter.partition.empty() ||
            interface_.is_template()) {
            return diagnostics_.error(
                name.where,
                fmt::format("'{}' is an array of arrays, which suits no stride, CSR, partition or "
                            "template; pass a pointer to its first element",
                            name.text));
        }
        const Words middle(rows.begin(), rows.end() - 1);
        if (!middle.empty()) {
            parameter.extents.push_back(
                {middle.size() == 1 ? middle[0] : "(" + joined(middle, ") * (") + ")", name.where});
        }
        parameter.extents.push_back({rows.back(), name.where});
    }

    void fold_extents(Parameter& parameter) {
        std::vector<Written>& extents = parameter.extents;
        if (extents.size() != 3) {
            return;
        }
        if (!parameter.partition.empty()) {
            diagnostics_.error(
                parameter.partition[0].where,
                "an operand with three extents cannot be partitioned; describe it as a matrix");
            parameter.partition.clear();
        }
        parameter.planes = extents[0];
        extents[0].text = fmt::format("({}) * ({})", extents[0].text, extents[1].text);
        extents.erase(extents.begin() + 1);
    }

    void shape_container(Parameter& parameter) {
        if (parameter.container == Container::none) {
            return;
        }
        const Written& name = parameter.name;
        const Words own = parameter.container == Container::vector   ? Words{"size"}
                          : parameter.container == Container::matrix ? Words{"rows", "cols"}
                                                                     : Words{};
        if (parameter.extents.empty()) {
            parameter.has_own_shape = !own.empty();
            for (const std::string& member : own) {
                parameter.extents.push_back({fmt::format("{}.{}()", name.text, member), name.where});
            }
        } else if (parameter.extents.size() != own.size() &&
                   !(own.empty() && parameter.extents[0].text == "1")) {
            diagnostics_.error(parameter.extents[0].where,
                               fmt::format("a {} has {} extents; correct numElements, or leave it out",
                                           container_type(parameter), own.size()));
        }
    }

    // The operand would be sized by the caller's stride, while the variant is told that of its own copy.
    void check_uses_of_width(const Parameter& width) {
        const Parameter& matrix = interface_.parameters[width.matrix];
        for (const Parameter& parameter : interface_.parameters) {
            for (const Written& extent : parameter.extents) {
                if (names_parameter(interface_, extent.text, width.name.text)) {
                    diagnostics_.error(extent.where,
                                       fmt::format("'{}' is a row width, which differs between copies, so it "
                                                   "cannot give an extent; add a parameter for that",
                                                   width.name.text));
                    diagnostics_.note(matrix.row_width.where,
                                      fmt::format("it is the row width of '{}'", matrix.name.text));
                }
            }
        }
    }

    // As in PEPPHER. Cut as a plain vector, though, the values would part from their rows.
    void drop_partial_csr(Parameter& values) {
        const std::optional<Csr>& csr = values.csr;
        if (csr && !(csr->rows && csr->offsets && csr->columns) && values.extents.size() == 1 &&
            values.partition.empty()) {
            diagnostics_.warning(values.name.where,
                                 "a CSR operand is incomplete, so it is a plain vector; give it csr_nrows, "
                                 "csr_row_offsets and csr_col_indices");
            values.csr.reset();
        }
    }

    void shape_csr(const Parameter& values, const Csr& csr) {
        if (!csr.rows || !csr.offsets || !csr.columns || values.extents.size() != 1) {
            diagnostics_.error(values.name.where,
                               "a CSR operand is incomplete; give it csr_nrows, csr_row_offsets, "
                               "csr_col_indices, and its number of nonzeros as numElements");
            return;
        }
        int first = 0;
        if (const auto index = interface_.find(csr.first.text); index && csr.first) {
            interface_.parameters[*index].role = Role::csr_first;
        } else if (csr.first.text == "1") {
            first = 1;
        } else if (csr.first && csr.first.text != "0") {
            diagnostics_.error(
                csr.first.where,
                fmt::format("'{}' is no index base; write 0, 1 or a parameter", csr.first.text));
        }
        const std::string rows = is_identifier(csr.rows.text) || !member_path(csr.rows.text).empty()
                                     ? csr.rows.text
                                     : "(" + csr.rows.text + ")";
        shape_indices(values, csr.offsets, Role::csr_offsets, {rows + " + 1", csr.rows.where}, first);
        shape_indices(values, csr.columns, Role::csr_columns, values.extents[0], first);
    }

    void shape_indices(const Parameter& values, const Written& name, Role role, const Written& extent,
                       int first) {
        Parameter* indices = named(name);
        if (indices == nullptr) {
            return;
        }
        const Type& type = indices->type;
        const bool is_taken = indices == &values || (indices->role != Role::plain && indices->role != role);
        const bool may_hold_integers =
            type.kind == Type::Kind::users_own || (type.is_pointer && type.kind == Type::Kind::integer);
        if (is_taken || !may_hold_integers) {
            diagnostics_.error(name.where,
                               fmt::format("'{}' cannot hold these CSR indices; name a pointer to "
                                           "integers that has no other job",
                                           name.text));
            return;
        }
        indices->role = role;
        indices->extents = {extent};
        indices->has_own_shape = false;
        indices->csr_first = first;
        indices->access = indices->access == Access::unstated ? Access::read : indices->access;
    }

    void settle_access(Parameter& parameter) {
        const Type& type = parameter.type;
        const std::string& name = parameter.name.text;
        const bool is_written =
            parameter.access == Access::readwrite || parameter.access == Access::overwrite;
        // With an extent, a name of the user's own is taken for a typedef of a pointer.
        const bool is_operand = parameter.copy == Parameter::Copy::none &&
                                (type.is_pointer || (!parameter.extents.empty() && !type.is_arithmetic()));
        if (!is_operand) {
            if (!parameter.extents.empty()) {
                diagnostics_.error(parameter.extents[0].where,
                                   fmt::format("'{}' has an extent but is no pointer; write type=\"{}*\", or "
                                               "remove the extent",
                                               name, type.base));
            } else if (is_written) {
                diagnostics_.warning(
                    parameter.access_where,
                    fmt::format("'{}' is passed by value, so the caller sees nothing written "
                                "to it; make it a pointer",
                                name));
            }
            parameter.access = Access::value;
        } else if (type.is_pointer && type.is_const) {
            if (is_written) {
                diagnostics_.error(parameter.access_where,
                                   fmt::format("'{}' points to const, so it cannot be written; remove the "
                                               "const, or make it read",
                                               name));
            }
            parameter.access = Access::read;
        } else if (parameter.access == Access::unstated) {
            diagnostics_.error(parameter.access_where,
                               fmt::format("operand '{}' has no accessMode; add read, write, readwrite or "
                                           "overwrite",
                                           name));
        }
    }

    // The wrapper's cast would turn the address into a length, without a word from the compiler.
    void check_extent(const Written& extent) {
        if (const auto index = interface_.find(extent.text);
            index && interface_.parameters[*index].is_operand()) {
            refuse_pointer_as_count(extent, diagnostics_);
        }
    }

    void check_range(const Parameter& parameter, const Range& range) {
        const Type type = parameter.has_own_shape ? parse_type("size_t") : parameter.type;
        if (parameter.is_operand() && !parameter.has_own_shape) {
            diagnostics_.error(range.where,
                               "an operand has no range; put it on the parameter that gives its extent");
        } else if (range.low > range.high) {
            diagnostics_.error(range.where,
                               fmt::format("the range runs down from {} to {}; put the lower bound first",
                                           range.low, range.high));
        } else if (!type.can_hold(range.low) || !type.can_hold(range.high) || !type.can_hold(range.step)) {
            diagnostics_.error(range.where,
                               fmt::format("the range has values that '{}' cannot hold; narrow the "
                                           "range, or change the type",
                                           type.base));
        }
    }

    void tie_row_width(std::size_t index) {
        const Parameter& matrix = interface_.parameters[index];
        const Location& where = matrix.row_width.where;
        Parameter* width = named(matrix.row_width);
        if (width == nullptr) {
            return;
        }
        if (matrix.extents.size() != 2) {
            diagnostics_.error(where,
                               is_in_code(where)
                                   ? "only a matrix has a stride; give it two extents, as in 'a[rows][cols]'"
                                   : "only a matrix has a row width; write numElements=\"rows,cols\"");
        } else if (width->is_operand() || width->type.kind == Type::Kind::floating) {
            diagnostics_.error(
                where, fmt::format("'{}' cannot hold a row width; name an integer", width->name.text));
        } else if (width->role == Role::row_width) {
            if (interface_.parameters[width->matrix].extents[1].text != matrix.extents[1].text) {
                diagnostics_.error(where,
                                   fmt::format("'{}' is the row width of matrices whose rows differ in "
                                               "length; give each its own",
                                               width->name.text));
            }
        } else if (width->name.text != matrix.extents[1].text) {
            width->role = Role::row_width;
            width->matrix = index;
        } else {
            // The row length serves as the width: variants expect rows with no padding.
            interface_.parameters[index].row_width = {};
        }
    }

    Interface& interface_;
    Diagnostics& diagnostics_;
};

}  // namespace

Parameter* parameter_named(Interface& interface, const Written& name, Diagnostics& diagnostics) {
    if (const auto index = interface.find(name.text)) {
        return &interface.parameters[*index];
    }
    Words names;
    for (const Parameter& parameter : interface.parameters) {
        names.push_back(parameter.name.text);
    }
    diagnostics.error(name.where, fmt::format("'{}' has no parameter '{}'{}", interface.name.text, name.text,
                                              suggestion(name.text, names, "name one of its parameters")));
    return nullptr;
}

void refuse_pointer_as_count(const Written& extent, Diagnostics& diagnostics) {
    diagnostics.error(
        extent.where,
        fmt::format("'{0}' is a pointer, not a count; write '*{0}', or name a number", extent.text));
}

void settle_parameters(Interface& interface, Diagnostics& diagnostics) {
    ParameterChecker(interface, diagnostics).check();
}

}  // namespace tutti::tool
