// The headers that programs include: a wrapper for each interface, and two that gather them.

#include <fmt/core.h>

#include "emit/emit.hpp"
#include "ir/extent.hpp"

namespace tutti::tool {
namespace {

using Role = Parameter::Role;

constexpr std::string_view wrapper_header = R"(#ifndef TUTTI_@name@_WRAPPER_H
#define TUTTI_@name@_WRAPPER_H

#include <tutti/tutti.h>

#include "tutti-glue/support.h"

TUTTI_EXTERN const tutti_interface @table@;

#ifdef TUTTI_EXPORT_WRAPPERS
__attribute__((weak))
#else
static inline
#endif
@wrapper@@overload@@rehearsal@
#endif
)";

constexpr std::string_view wrapper = R"(void @name@(@parameters@) {
@arguments@@context@    TUTTI_CALL(&@table@, @arguments_name@, @context_name@, NULL);
}
)";

constexpr std::string_view overload = R"(
#ifdef __cplusplus
/* Each operand may also be a std::vector, a std::span or a Tutti container. */
@template@static inline @wrapper@#endif
)";

// The check depends on the template's parameter, so that only a call of this overload makes it.
constexpr std::string_view copyable_check =
    R"(    static_assert(std::is_trivially_copyable<@type@>::value || tutti_never,
                  "a call on containers copies '@name@' byte by byte");
)";

constexpr std::string_view rehearsal = R"(
/* A call for training, whose operands the runtime makes. It stands here to see the includer's types. */
TUTTI_EXTERN void @symbol@(const double* tutti_values);
__attribute__((weak)) void @symbol@(const double* tutti_values) {
    (void)tutti_values;
    @name@(@arguments@);
}
)";

constexpr std::string_view components_header = R"(#ifndef TUTTI_COMPONENTS_HPP
#define TUTTI_COMPONENTS_HPP

#include <tutti/tutti.h>

@includes@
#endif
)";

constexpr std::string_view peppher_header = R"(#ifndef TUTTI_PEPPHER_H
#define TUTTI_PEPPHER_H

#include <tutti/tutti.h>
#if defined(__cplusplus) && __cplusplus >= 201703L
#include <tutti/peppher.hpp>
#endif

#ifndef USE_STARPU
#define USE_STARPU
#endif

/* StarPU's headers need POSIX, which strict ISO C hides. */
#if defined(__cplusplus) || !defined(__STRICT_ANSI__) || _POSIX_C_SOURCE >= 200112L
@includes@#endif

/* PEPPHER's wrappers could use StarPU's types, and other sources could call them through a prototype. */
#define TUTTI_EXPORT_WRAPPERS
#include "components.hpp"

#ifdef __cplusplus
#define PEPPHER_INITIALIZE() ::tutti::start()
#define PEPPHER_SHUTDOWN() ::tutti::shutdown()
#else
#define PEPPHER_INITIALIZE() tutti_start()
#define PEPPHER_SHUTDOWN() tutti_shutdown()
#endif
@openmp@
#endif
)";

enum class Form { pointers, operands };

std::string operand_type(const Parameter& parameter) {
    const Type& type = parameter.type;
    return fmt::format("tutti::Operand<{}{}>", parameter.access == Access::read ? "const " : "",
                       type.is_pointer ? type.base : "std::remove_pointer<" + type.base + ">::type");
}

std::string argument_of(const Interface& interface, const Parameter& parameter, Form form) {
    const std::string& name = parameter.name.text;
    if (!parameter.is_operand()) {
        return fmt::format("tutti_value_argument(&{0}, sizeof {0})", name);
    }
    Words shape;
    for (const Written& extent : parameter.extents) {
        shape.push_back(widened(interface, extent.text));
    }
    const bool is_matrix = shape.size() == 2;
    if (is_matrix) {
        shape.push_back(parameter.row_width ? widened(interface, parameter.row_width.text) : "0");
    }
    const std::string extents = shape.empty() ? "1" : joined(shape, ", ");
    const char* kind = is_matrix ? "matrix" : "vector";
    if (form == Form::operands) {
        return fmt::format("{}.{}({})", name, kind, extents);
    }
    const std::string bytes = parameter.type.kind == Type::Kind::nothing ? "1" : "sizeof *" + name;
    return fmt::format("tutti_{}_argument({}, {}, {})", kind, name, bytes, extents);
}

// A list in round brackets: on one line if it is short, otherwise an item a line.
std::string laid_out(const Words& items) {
    constexpr std::size_t longest_line = 72;
    const std::string line = items.empty() ? "void" : joined(items, ", ");
    return line.size() <= longest_line ? line : "\n        " + joined(items, ",\n        ");
}

std::string local_array(std::string_view declaration, const Words& items) {
    return items.empty() ? ""
                         : fmt::format("    {}[] = {{\n        {},\n    }};\n", declaration,
                                       joined(items, ",\n        "));
}

std::string wrapper_of(const Interface& interface, Form form, const std::string& checks) {
    Words parameters;
    Words arguments;
    for (const Parameter& parameter : interface.parameters) {
        const bool is_wrapped = form == Form::operands && parameter.is_operand();
        parameters.push_back((is_wrapped ? operand_type(parameter) : parameter.type.spelling()) + " " +
                             parameter.name.text);
        arguments.push_back(argument_of(interface, parameter, form));
    }
    Words context;
    for (const std::string& item : context_of(interface)) {
        context.push_back("(double)" + (interface.find(item) ? item : widened(interface, item)));
    }
    return fill(wrapper, {{"name", interface.name.text},
                          {"parameters", laid_out(parameters)},
                          {"arguments", checks + local_array("tutti_argument tutti_arguments", arguments)},
                          {"context", local_array("const double tutti_context", context)},
                          {"table", table_symbol(interface)},
                          {"arguments_name", arguments.empty() ? "NULL" : "tutti_arguments"},
                          {"context_name", context.empty() ? "NULL" : "tutti_context"}});
}

std::string overload_of(const Interface& interface) {
    bool has_operands = false;
    std::string checks;
    for (const Parameter& parameter : interface.parameters) {
        has_operands = has_operands || parameter.is_operand();
        if (!parameter.is_operand() && !parameter.type.is_arithmetic()) {
            checks += fill(copyable_check, {{"type", parameter.type.base}, {"name", parameter.name.text}});
        }
    }
    if (!has_operands) {
        return {};
    }
    return fill(overload, {{"template", checks.empty() ? "" : "template <bool tutti_never = false>\n"},
                           {"wrapper", wrapper_of(interface, Form::operands, checks)}});
}

std::string rehearsal_of(const Interface& interface) {
    if (interface.inputs || !training_obstacle(interface).empty()) {
        return {};
    }
    Words arguments;
    std::size_t next_value = 0;
    for (const Parameter& parameter : interface.parameters) {
        const std::string type = parameter.type.spelling();
        if (parameter.range) {
            arguments.push_back(fmt::format("({})tutti_values[{}]", type, next_value++));
        } else if (parameter.is_operand() || parameter.role == Role::row_width ||
                   parameter.role == Role::csr_first) {
            arguments.push_back(fmt::format("({})0", type));
        } else {
            arguments.push_back(parameter.type.is_arithmetic() ? "1" : "TUTTI_SAMPLE(" + type + ")");
        }
    }
    return fill(rehearsal, {{"symbol", rehearse_symbol(interface)},
                            {"name", interface.name.text},
                            {"arguments", arguments.empty() ? "" : laid_out(arguments)}});
}

}  // namespace

void emit_headers(const Application& application, Files& files) {
    std::string wrappers;
    for (const Interface& interface : application.interfaces) {
        const std::string file = interface.name.text + "_wrapper.h";
        files[file] = marked(fill(wrapper_header, {{"name", interface.name.text},
                                                   {"table", table_symbol(interface)},
                                                   {"wrapper", wrapper_of(interface, Form::pointers, {})},
                                                   {"overload", overload_of(interface)},
                                                   {"rehearsal", rehearsal_of(interface)}}));
        wrappers += fmt::format("#include \"{}\"\n", file);
    }
    files["components.hpp"] = marked(fill(components_header, {{"includes", wrappers}}));

    std::string starpu = "#include <starpu.h>\n";
    starpu += has_target(application, Target::cuda) ? "#include <starpu_cuda.h>\n" : "";
    starpu += has_target(application, Target::opencl) ? "#include <starpu_opencl.h>\n" : "";
    const bool has_openmp = has_target(application, Target::openmp);
    files["peppher.h"] =
        marked(fill(peppher_header, {{"includes", starpu},
                                     {"openmp", has_openmp ? "\nint get_omp_num_threads(void);\n" : ""}}));
    emit_support_header(files);
}

}  // namespace tutti::tool
