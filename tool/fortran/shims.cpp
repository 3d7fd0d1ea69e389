// The C side. A declared interface's shims follow its definition, where its types are known. A described
// one's are compiled in a unit of their own, which includes its wrapper.

#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "emit/calls.hpp"
#include "fortran/fortran.hpp"
#include "fortran/procedures.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view support_file = "fortran.h";

constexpr std::string_view support = R"(#ifndef TUTTI_GLUE_FORTRAN_H
#define TUTTI_GLUE_FORTRAN_H

#ifdef __cpp_exceptions
#include <cstdio>
#include <cstdlib>
#include <exception>

/* Fortran can no more hear of a fault than C can. */
#define TUTTI_FOR_FORTRAN(...)                                          \
    try {                                                               \
        __VA_ARGS__;                                                    \
    } catch (const std::exception& tutti_fault) {                       \
        std::fprintf(stderr, "tutti: error: %s\n", tutti_fault.what()); \
        std::exit(1);                                                   \
    }
#else
#define TUTTI_FOR_FORTRAN(...) __VA_ARGS__;
#endif

#ifdef __clang__
#pragma clang diagnostic ignored "-Wreturn-type-c-linkage"
#endif

#endif
)";

constexpr std::string_view standard_types = R"(
#ifdef __cplusplus
#include <complex>
#else
#include <stdbool.h>
#endif
#include <sys/types.h>
)";

constexpr std::string_view shim = R"(
@checks@TUTTI_EXTERN TUTTI_VISIBLE @head@;
@head@ {
    TUTTI_FOR_FORTRAN(@call@)
}
)";

// Each library has a module of its own, and this stands for the first on the include path.
constexpr std::string_view common_name = R"(
module components
  use @name@
end module
)";

// Nothing unless its wrapper compiles after the standard headers alone.
std::optional<Language> language_of_described(Interface interface) {
    bool needs_cxx = interface.is_template() || !scope_of(interface.name.text).empty();
    for (const Procedure& procedure : instances_of(interface)) {
        for (const std::string& type : types_of(procedure)) {
            if (layout_by_spelling(type).kind == Layout::Kind::unknown) {
                return std::nullopt;
            }
            needs_cxx = needs_cxx || type.find("::") != std::string::npos;
        }
    }
    // That leaves the names in its expressions to be judged.
    interface.returns.reset();
    for (Parameter& parameter : interface.parameters) {
        parameter.type.kind = Type::Kind::integer;
    }
    if (!is_self_contained(interface) || interface.has_containers()) {
        return std::nullopt;
    }
    return needs_cxx ? Language::cxx : Language::c;
}

const Source* room_in(Language language, const Plan& plan) {
    const std::vector<Source>& sources = plan.fortran_shims.sources;
    const auto found = std::ranges::find(sources, suffix_of(language), &Source::glue_suffix);
    return found == sources.end() ? nullptr : &*found;
}

std::string shim_of(const Procedure& procedure, Language language) {
    Words parameters;
    Words arguments;
    for (const Parameter& parameter : procedure.parameters) {
        const std::string name = "tutti_given_" + parameter.name.text;
        parameters.push_back(parameter.is_operand() ? parameter.type.spelling() + " " + name
                                                    : fmt::format("{} const* {}", parameter.type.base, name));
        const std::string cast = parameter.type.row_extents.empty() ? ""
                                 : language == Language::c          ? "(void*)"
                                                           : "(" + parameter.type.declaring("") + ")";
        arguments.push_back((parameter.is_operand() ? cast : "*") + name);
    }
    const Words types = types_of(procedure);
    Words checks;
    for (std::size_t i = 0; i < types.size(); ++i) {
        add_once(checks, size_check(types[i], procedure.layouts[i], language));
    }
    const std::string head =
        fmt::format("{} {}({})", procedure.returns ? procedure.returns->spelling() : "void", procedure.symbol,
                    laid_out(parameters));
    const std::string call =
        fmt::format("{}{}{}({})", procedure.returns ? "return " : "",
                    language == Language::c ? "" : "::", procedure.title(), joined(arguments, ", "));
    return in_scope_of(procedure.interface->name.text,
                       fill(shim, {{"checks", joined(checks, "")}, {"head", head}, {"call", call}}));
}

std::string module_name(const Options& options) {
    if (!options.library) {
        return "components";
    }
    constexpr std::string_view suffix = "_components";
    std::string name = lower_case(as_fortran_name(options.library->name));
    name.insert(0, name.empty() || name[0] < 'a' ? "x" : "");
    return name.substr(0, longest_fortran_name - suffix.size()).append(suffix);
}

}  // namespace

void make_room_for_shims(Plan& plan) {
    for (const Interface& interface : plan.application.interfaces) {
        const std::optional<Language> language = has_fortran_callers(plan) && !interface.declaration
                                                     ? language_of_described(interface)
                                                     : std::nullopt;
        if (language && room_in(*language, plan) == nullptr) {
            plan.fortran_shims.sources.push_back(bare_source(plan, *language));
        }
    }
}

std::optional<std::size_t> home_of_shims(const Interface& interface, const Plan& plan) {
    if (const std::optional<Declaration>& declared = interface.declaration) {
        const std::vector<Source>& sources = declared->code.sources;
        return sources.empty() ? std::nullopt : std::optional(sources[0].unit);
    }
    const std::optional<Language> language = language_of_described(interface);
    const Source* room = language ? room_in(*language, plan) : nullptr;
    return room == nullptr ? std::nullopt : std::optional(room->unit);
}

void emit_fortran(Plan& plan, Files& files, Diagnostics& diagnostics) {
    if (!has_fortran_callers(plan)) {
        return;
    }
    const std::string name = module_name(plan.options);
    const std::vector<Procedure> procedures = procedures_of(plan, files, {name, "components", "tutti"});
    std::map<std::size_t, Words> includes;
    std::map<std::size_t, std::string> shims;
    for (const Procedure& procedure : procedures) {
        const Interface& interface = *procedure.interface;
        const std::optional<std::size_t> home = home_of_shims(interface, plan);
        if (!procedure.obstacle.empty() || !home) {
            diagnostics.remark(interface.name.where, fmt::format("Fortran cannot call '{}': {}",
                                                                 procedure.title(), procedure.obstacle));
            continue;
        }
        if (!interface.declaration) {
            add_once(includes[*home], std::string(standard_types));
            add_once(includes[*home],
                     fmt::format("#include \"../{}\"\n", wrapper_file(interface.name.text, plan.options)));
        }
        shims[*home] += shim_of(procedure, plan.units[*home].language);
    }
    for (const auto& [unit, text] : shims) {
        files[glue_file(plan.units[unit])] +=
            fmt::format("{}\n#include \"{}\"\n{}", joined(includes[unit], ""), support_file, text);
    }
    files[in_glue_folder(support_file)] = marked(support);
    files[std::string(runtime_module_file)] = runtime_module();
    files[std::string(components_module_file)] =
        module_of(procedures, name) + (plan.options.library ? fill(common_name, {{"name", name}}) : "");
    list_fortran_units(plan, diagnostics);
}

}  // namespace tutti::tool
