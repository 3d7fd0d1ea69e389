// The headers that programs include: a wrapper for each interface, and two that gather them.

#include <fmt/core.h>

#include "emit/calls.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view wrapper_header = R"(#ifndef TUTTI_@name@_WRAPPER_H
#define TUTTI_@name@_WRAPPER_H

#include <tutti/numbers.h>
#include <tutti/tutti.h>

#include "tutti-glue/support.h"

TUTTI_EXTERN const tutti_interface @table@;

@contents@
#endif
)";

constexpr std::string_view plain_wrappers = R"(@partition@#ifdef TUTTI_EXPORT_WRAPPERS
__attribute__((weak))
#else
static inline
#endif
@wrapper@@overload@@rehearsal@)";

constexpr std::string_view template_wrappers = R"(#include "tutti-glue/instances.h"

@instance@@partition@@template@static inline @wrapper@@overload@@rehearsal@
#include "@variants@"
)";

constexpr std::string_view with_containers = R"(/* Containers need C++17. */
#if defined(__cplusplus) && __cplusplus >= 201703L
@wrappers@#endif
)";

constexpr std::string_view overload = R"(
#ifdef __cplusplus
/* Each operand may also be a std::vector, a std::span or a Tutti container. */
@template@static inline @wrapper@#endif
)";

// The check depends on the template's parameter, so that only a call of this overload makes it.
constexpr std::string_view copyable_check =
    R"(    static_assert(std::is_trivially_copyable<@type@>::value@unless_unused@,
                  "a call on containers copies '@name@' byte by byte");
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
@openmp@#include "components.hpp"

#ifdef __cplusplus
#define PEPPHER_INITIALIZE() ::tutti::start()
#define PEPPHER_SHUTDOWN() ::tutti::shutdown()
#else
#define PEPPHER_INITIALIZE() tutti_start()
#define PEPPHER_SHUTDOWN() tutti_shutdown()
#endif

#endif
)";

std::string wrapper_of(const Plan& plan, const Interface& interface, Form form, const std::string& checks) {
    Words parameters;
    for (const Parameter& parameter : interface.parameters) {
        parameters.push_back(declaration_of(parameter, form));
    }
    // A template's types cannot be deduced from these parameters, so another overload does that first.
    const bool is_hidden = form == Form::operands && interface.is_template();
    const std::string& name = interface.name.text;
    return fmt::format("{} {}({}) {{\n{}{}}}\n", interface.return_type(),
                       is_hidden ? "tutti_" + name + "_on_operands" : name, laid_out(parameters), checks,
                       wrapper_body(plan, interface, form));
}

std::string overload_of(const Plan& plan, const Interface& interface) {
    bool has_pointers = false;
    std::string checks;
    for (const Parameter& parameter : interface.parameters) {
        has_pointers = has_pointers || parameter.is_plain_operand();
        if (!parameter.is_operand() && !parameter.type.is_arithmetic()) {
            checks +=
                fill(copyable_check, {{"type", parameter.type.base},
                                      {"name", parameter.name.text},
                                      {"unless_unused", interface.is_template() ? "" : " || tutti_never"}});
        }
    }
    if (!has_pointers) {
        return {};
    }
    const std::string wrapper = wrapper_of(plan, interface, Form::operands, checks);
    if (interface.is_template()) {
        return fill(overload, {{"template", template_head(texts_of(interface.template_types))},
                               {"wrapper", wrapper + deducing_overload_of(interface)}});
    }
    return fill(overload, {{"template", checks.empty() ? "" : "template <bool tutti_never = false>\n"},
                           {"wrapper", wrapper}});
}

std::string with_lines_counted(const std::string& text, const std::string& file) {
    std::string result;
    std::size_t number = 1;
    for (const std::string_view line : lines_of(text)) {
        ++number;
        result += line == own_lines_again ? fmt::format("#line {} {}\n", number, c_string(file))
                                          : std::string(line) + "\n";
    }
    return result;
}

void emit_wrapper(const Plan& plan, const Interface& interface, Files& files) {
    const bool is_template = interface.is_template();
    const std::string variants = in_glue_folder(interface.name.text + ".glue.hpp");
    std::string contents = fill(is_template ? template_wrappers : plain_wrappers,
                                {{"instance", is_template ? instance_table_of(interface) : ""},
                                 {"partition", partition_of(plan, interface)},
                                 {"template", template_head(texts_of(interface.template_types))},
                                 {"wrapper", wrapper_of(plan, interface, Form::pointers, {})},
                                 {"overload", overload_of(plan, interface)},
                                 {"rehearsal", rehearsal_of(interface)},
                                 {"variants", variants}});
    if (has_containers(interface)) {
        contents = fill(with_containers, {{"wrappers", contents}});
    } else if (is_template) {
        contents = "#ifdef __cplusplus\n" + contents + "#endif\n";
    }
    if (is_template) {
        files[variants] = marked(template_variants_of(plan, interface));
        emit_instances_header(files);
    }
    const std::string file = wrapper_file(interface.name.text, plan.options);
    files[file] = with_lines_counted(marked(fill(wrapper_header, {{"name", interface.name.text},
                                                                  {"table", table_symbol(interface)},
                                                                  {"contents", contents}})),
                                     file);
}

}  // namespace

void emit_headers(const Plan& plan, Files& files) {
    const Application& application = plan.application;
    std::string wrappers;
    for (const Interface& interface : application.interfaces) {
        emit_wrapper(plan, interface, files);
        wrappers += fmt::format("#include \"{}\"\n", wrapper_file(interface.name.text, plan.options));
    }
    files["components.hpp"] = marked(fill(components_header, {{"includes", wrappers}}));

    std::string starpu = "#include <starpu.h>\n";
    starpu += has_target(application, Target::cuda) ? "#include <starpu_cuda.h>\n" : "";
    starpu += has_target(application, Target::opencl) ? "#include <starpu_opencl.h>\n" : "";
    const bool has_openmp = has_target(application, Target::openmp);
    files["peppher." + plan.options.header_extension] =
        marked(fill(peppher_header, {{"includes", starpu},
                                     {"openmp", has_openmp ? "int get_omp_num_threads(void);\n" : ""}}));
    emit_support_header(files);
}

}  // namespace tutti::tool
