// The headers that programs include: a wrapper for each interface, and two that gather them.

#include <fmt/core.h>

#include "emit/calls.hpp"
#include "ir/files.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view wrapper_header = R"(#ifndef @guard@
#define @guard@

#include <tutti/numbers.h>
#include <tutti/tutti.h>

#include "tutti-glue/support.h"
@version@
TUTTI_EXTERN TUTTI_VISIBLE const tutti_interface @table@;

@contents@
#endif
)";

constexpr std::string_view plain_linkage = R"(#ifdef TUTTI_EXPORT_WRAPPERS
__attribute__((weak))
#else
static inline
#endif
)";

constexpr std::string_view template_wrappers = R"(#include "tutti-glue/instances.h"

@instance@@wrappers@@rehearsal@
#include "@variants@"
)";

// Ninja must know beforehand which files a step may change, and the wrappers' names come too late for that.
constexpr std::string_view version_file = "version.h";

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

constexpr std::string_view components_header = R"(#ifndef TUTTI_COMPONENTS_HPP@library@
#define TUTTI_COMPONENTS_HPP@library@

#include <tutti/tutti.h>

@includes@
#endif
)";

// Outside a system header, -Wpedantic objects to the directive.
constexpr std::string_view further_libraries = R"(
/* The other component libraries on the include path. */
#pragma GCC system_header
#if __has_include_next(<components.hpp>)
#include_next <components.hpp>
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
@openmp@#include @components@

#ifdef __cplusplus
#define PEPPHER_INITIALIZE() ::tutti::start()
#define PEPPHER_SHUTDOWN() ::tutti::shutdown()
#else
#define PEPPHER_INITIALIZE() tutti_start()
#define PEPPHER_SHUTDOWN() tutti_shutdown()
#endif

#endif
)";

std::string overload_of(const Plan& plan, const Interface& interface) {
    bool has_pointers = false;
    std::string checks;
    for (const Parameter& parameter : declared_parameters(interface)) {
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

// The author's declaration stands for a plain wrapper, which is defined elsewhere.
std::string wrappers_of(const Plan& plan, const Interface& interface) {
    const std::string head = template_head(texts_of(interface.template_types));
    const std::string on_pointers =
        interface.declaration ? (head.empty() ? "" : head + wrapper_of(plan, interface, Form::declared))
                              : (head.empty() ? std::string(plain_linkage) : head + "static inline ") +
                                    wrapper_of(plan, interface, Form::pointers);
    const std::string wrappers = in_scope_of(
        interface.name.text, partition_of(plan, interface) + on_pointers + overload_of(plan, interface));
    if (!interface.is_template()) {
        return wrappers + (interface.declaration ? "" : rehearsal_of(interface));
    }
    return fill(template_wrappers, {{"instance", instance_table_of(interface, plan.options)},
                                    {"wrappers", wrappers},
                                    {"rehearsal", rehearsal_of(interface)},
                                    {"variants", in_glue_folder(interface.identifier() + ".glue.hpp")}});
}

void emit_wrapper(const Plan& plan, const Interface& interface, Files& files) {
    const std::optional<Declaration>& declared = interface.declaration;
    std::string contents =
        declared && is_header(declared->file) ? include_once(plan, declared->file, plan.folder) : "";
    contents += wrappers_of(plan, interface);
    if (interface.has_containers()) {
        contents = fill(with_containers, {{"wrappers", contents}});
    } else if (declared && language_by_suffix(declared->file) == Language::cuda &&
               is_header(declared->file)) {
        contents = "#ifdef __CUDACC__\n" + contents + "#endif\n";
    } else if (interface.is_template() || !scope_of(interface.name.text).empty() ||
               (declared && !declared->is_c)) {
        contents = "#ifdef __cplusplus\n" + contents + "#endif\n";
    } else if (declared && !declared->is_cxx && is_header(declared->file)) {
        contents = "#ifndef __cplusplus\n" + contents + "#endif\n";
    }
    if (interface.is_template()) {
        files[in_glue_folder(interface.identifier() + ".glue.hpp")] =
            marked(template_variants_of(plan, interface));
        emit_instances_header(files);
    }
    const std::string file = wrapper_file(interface.name.text, plan.options);
    const std::string version =
        plan.options.library ? fmt::format("#include \"{}\"\n", in_glue_folder(version_file)) : "";
    files[file] =
        with_lines_counted(marked(fill(wrapper_header, {{"guard", guard_of(interface, plan.options)},
                                                        {"version", version},
                                                        {"table", table_symbol(interface, plan.options)},
                                                        {"contents", contents}})),
                           file);
}

// What only one source file declares would be unknown to the other includers of components.hpp.
bool is_for_everyone(const Interface& interface) {
    return !interface.declaration || is_header(interface.declaration->file) || is_self_contained(interface);
}

std::string library_suffix(const Options& options) {
    return options.library ? "_" + hash_of({options.library->name}) : "";
}

}  // namespace

std::string guard_of(const Interface& interface, const Options& options) {
    return fmt::format("TUTTI_{}_WRAPPER_H{}", interface.identifier(), library_suffix(options));
}

std::string wrapper_of(const Plan& plan, const Interface& interface, Form form, const std::string& checks) {
    Words parameters;
    for (const Parameter& parameter : declared_parameters(interface)) {
        parameters.push_back(declaration_of(parameter, form));
    }
    // A template's types cannot be deduced from these parameters, so another overload does that first.
    const bool is_hidden = form == Form::operands && interface.is_template();
    const std::string name = unqualified(interface.name.text);
    const bool is_noexcept =
        form == Form::declared && interface.declaration && interface.declaration->is_noexcept;
    return fmt::format("{} {}({}){} {{\n{}{}}}\n", interface.return_type(),
                       is_hidden ? "tutti_" + name + "_on_operands" : name, laid_out(parameters),
                       is_noexcept ? " TUTTI_NOEXCEPT" : "", checks, wrapper_body(plan, interface, form));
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

void emit_headers(const Plan& plan, Files& files) {
    const Application& application = plan.application;
    std::string wrappers;
    for (const Interface& interface : application.interfaces) {
        emit_wrapper(plan, interface, files);
        if (is_for_everyone(interface)) {
            wrappers += fmt::format("#include \"{}\"\n", wrapper_file(interface.name.text, plan.options));
        }
    }
    files["components.hpp"] =
        marked(fill(components_header, {{"library", library_suffix(plan.options)}, {"includes", wrappers}}) +
               std::string(plan.options.library ? further_libraries : ""));

    std::string starpu = "#include <starpu.h>\n";
    starpu += has_target(application, Target::cuda) ? "#include <starpu_cuda.h>\n" : "";
    starpu += has_target(application, Target::opencl) ? "#include <starpu_opencl.h>\n" : "";
    const bool has_openmp = has_target(application, Target::openmp);
    files["peppher." + plan.options.header_extension] = marked(fill(
        peppher_header, {{"includes", starpu},
                         // Only a search of the path leads on to other libraries.
                         {"components", plan.options.library ? "<components.hpp>" : "\"components.hpp\""},
                         {"openmp", has_openmp ? "int get_omp_num_threads(void);\n" : ""}}));
    emit_support_header(files);
    if (plan.options.library) {
        Words texts;
        for (const auto& [name, text] : files) {
            texts.push_back(name.ends_with(".cache") || name.ends_with(version_file) ? "" : text);
        }
        files[in_glue_folder(version_file)] =
            marked(fmt::format("/* Changes with any wrapper: {} */\n", hash_of(texts)));
    }
}

}  // namespace tutti::tool
