#include <fmt/core.h>

#include <algorithm>

#include "compose/plan.hpp"
#include "ir/tokens.hpp"

namespace tutti::tool {
namespace {

using Role = Parameter::Role;

// Wrappers are compiled as C and as C++, so no keyword of either will do.
bool is_keyword(const std::string& name) {
    static const Words keywords = shell_words(
        "alignas alignof and asm auto bool break case catch char class const constexpr continue decltype "
        "default delete do double else enum explicit export extern false float for friend goto if inline int "
        "long mutable namespace new noexcept not nullptr operator or private protected public register "
        "restrict return short signed sizeof static struct switch template this throw true try typedef "
        "typeid typename union unsigned using virtual void volatile while xor");
    return contains(keywords, name);
}

void check_name(const Written& name, std::string_view owner, Diagnostics& diagnostics) {
    if (!name) {
        diagnostics.error(name.where, fmt::format("this {} has no name; add name=\"...\"", owner));
    } else if (!is_identifier(name.text) || is_keyword(name.text)) {
        diagnostics.error(name.where, fmt::format("'{}' cannot name a {} in C; use letters, digits and '_', "
                                                  "and no keyword",
                                                  name.text, owner));
    } else if (name.text.starts_with("tutti_")) {
        diagnostics.error(name.where, "names that begin with 'tutti_' are kept for glue; choose another");
    }
}

template <class Named>
void check_names(const std::vector<Named>& items, std::string_view owner, Diagnostics& diagnostics) {
    std::map<std::string, Location> seen;
    for (const Named& item : items) {
        check_name(item.name, owner, diagnostics);
        if (const auto [first, is_new] = seen.try_emplace(item.name.text, item.name.where);
            !is_new && item.name) {
            diagnostics.error(item.name.where,
                              fmt::format("a second {} is named '{}'; rename one", owner, item.name.text));
            diagnostics.note(first->second, "the first is here");
        }
    }
}

bool compiles_nothing(const Code& code) {
    return std::none_of(code.sources.begin(), code.sources.end(),
                        [](const Source& source) { return source.is_compiled; });
}

class InterfaceChecker {
public:
    InterfaceChecker(Interface& interface, Diagnostics& diagnostics)
        : interface_(interface), diagnostics_(diagnostics) {}

    void check() {
        std::vector<Parameter>& parameters = interface_.parameters;
        check_names(parameters, "parameter", diagnostics_);
        for (const Parameter& parameter : parameters) {
            if (parameter.csr) {
                shape_csr(parameter, *parameter.csr);
            }
        }
        for (Parameter& parameter : parameters) {
            settle_access(parameter);
            if (parameter.range) {
                check_range(parameter, *parameter.range);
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
        if (interface_.inputs) {
            check_name(interface_.inputs, "function", diagnostics_);
        }
        check_names(interface_.variants, "variant", diagnostics_);
        for (const Variant& variant : interface_.variants) {
            check_variant(variant);
            check_opencl(variant);
        }
    }

private:
    Parameter* named(const Written& name) {
        if (const auto index = interface_.find(name.text)) {
            return &interface_.parameters[*index];
        }
        Words names;
        for (const Parameter& parameter : interface_.parameters) {
            names.push_back(parameter.name.text);
        }
        diagnostics_.error(name.where,
                           fmt::format("'{}' has no parameter '{}'{}", interface_.name.text, name.text,
                                       suggestion(name.text, names, "name one of its parameters")));
        return nullptr;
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
        const std::string rows = is_identifier(csr.rows.text) ? csr.rows.text : "(" + csr.rows.text + ")";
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
        indices->csr_first = first;
        indices->access = indices->access == Access::unstated ? Access::read : indices->access;
    }

    void settle_access(Parameter& parameter) {
        const Type& type = parameter.type;
        const std::string& name = parameter.name.text;
        const bool is_written =
            parameter.access == Access::readwrite || parameter.access == Access::overwrite;
        // With an extent, a name of the user's own is taken for a typedef of a pointer.
        const bool is_operand = type.is_pointer || (!parameter.extents.empty() && !type.is_arithmetic());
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
            diagnostics_.error(
                extent.where,
                fmt::format("'{0}' is a pointer, not a count; write '*{0}', or name a number", extent.text));
        }
    }

    void check_range(const Parameter& parameter, const Range& range) {
        const Type& type = parameter.type;
        if (parameter.is_operand()) {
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
            diagnostics_.error(where, "only a matrix has a row width; write numElements=\"rows,cols\"");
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

    void check_variant(const Variant& variant) {
        if (!variant.is_defined_elsewhere && compiles_nothing(variant.code)) {
            diagnostics_.error(variant.name.where,
                               fmt::format("'{}' has no source to compile; add a sourceFile, with a compiler "
                                           "if its suffix is not .c, .cpp or .cu",
                                           variant.name.text));
        }
        if (variant.name && variant.name.text == interface_.name.text) {
            diagnostics_.error(variant.name.where,
                               "a variant cannot have its interface's name; add a suffix");
        }
        if (variant.is_async && variant.target != Target::cuda) {
            diagnostics_.error(variant.is_async.where,
                               "only a CUDA variant can be async; remove the attribute");
        }
        if (variant.prepare) {
            check_name(variant.prepare, "function", diagnostics_);
        }
        for (const Written& input : variant.prepare_inputs) {
            named(input);
        }
    }

    void check_opencl(const Variant& variant) {
        if (variant.target != Target::opencl) {
            return;
        }
        const OpenclNames& names = variant.opencl;
        for (const Written& name :
             {names.kernel, names.program_global, names.kernel_global, names.queue_global}) {
            if (name) {
                check_name(name, "kernel or global", diagnostics_);
            }
        }
        const std::vector<Source>& sources = variant.code.sources;
        if (names.kernel && std::none_of(sources.begin(), sources.end(), [](const Source& source) {
                return source.file.extension() == ".cl";
            })) {
            diagnostics_.error(names.kernel.where,
                               "a kernel is named, but no file holds it; add its .cl file");
        }
        if (names.kernel_global && !names.kernel) {
            diagnostics_.error(names.kernel_global.where,
                               "cl_kernel has no kernel to hold; add kernel=\"...\" to the .cl file");
        }
    }

    Interface& interface_;
    Diagnostics& diagnostics_;
};

}  // namespace

void validate(Application& application, Diagnostics& diagnostics) {
    if (application.program && compiles_nothing(application.code)) {
        diagnostics.error(application.program.where,
                          "the program has no source to compile; add a sourceFile that defines main");
    }
    check_names(application.interfaces, "component", diagnostics);
    for (Interface& interface : application.interfaces) {
        InterfaceChecker(interface, diagnostics).check();
    }
}

}  // namespace tutti::tool
