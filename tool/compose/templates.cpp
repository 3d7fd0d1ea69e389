// Decides where each variant of a template is compiled: with its callers, or apart for listed instances.

#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

void check_instances(Interface& interface, Diagnostics& diagnostics) {
    for (const Written& instance : interface.instances) {
        const Words types = type_list(instance.text);
        if (!interface.is_template()) {
            diagnostics.error(instance.where,
                              is_in_code(instance.where)
                                  ? "only a template has instances; remove the clause"
                                  : "only a template has instances; add templateTypes, or remove them");
        } else if (types.size() != interface.template_types.size()) {
            diagnostics.error(
                instance.where,
                fmt::format("the instance '{}' needs {} of the types; part types with ',' "
                            "and instances with ';'",
                            instance.text, interface.template_types.size() == 1 ? "just one" : "each"));
        }
        try {
            std::for_each(types.begin(), types.end(), parse_type);
        } catch (const SyntaxError& error) {
            diagnostics.error(instance.where, error.what());
        }
    }
    std::set<std::string> seen;
    std::erase_if(interface.instances,
                  [&](const Written& instance) { return !seen.insert(instance.text).second; });
}

void place(const Interface& interface, Variant& variant, Diagnostics& diagnostics) {
    const bool has_instances = !interface.instances.empty();
    if (interface.is_template() && !variant.tunables.empty() && !has_instances) {
        diagnostics.error(variant.tunables[0].name.where,
                          "a template with tunables is compiled apart from its callers; list the interface's "
                          "instances, as in " +
                              std::string(is_in_code(interface.name.where) ? "instances(float; double)"
                                                                           : "instances=\"float; double\""));
    }
    // Beside a declared interface, a source file is one that its author has always compiled by itself.
    const bool is_in_a_source =
        interface.declaration && !variant.code.sources.empty() && is_compilable(variant.code.sources[0].file);
    const bool is_apart =
        !variant.tunables.empty() || (has_instances && (variant.target == Target::cuda || is_in_a_source));
    variant.is_included = interface.is_template() && !is_apart;
    // PEPPHER includes the source of a plain function too, if it is marked as a template.
    if (variant.is_defined_elsewhere || (!interface.is_template() && !variant.is_template)) {
        return;
    }
    std::vector<Source>& sources = variant.code.sources;
    const auto first = std::find_if(sources.begin(), sources.end(),
                                    [](const Source& source) { return source.file.extension() != ".cl"; });
    if (first == sources.end()) {
        diagnostics.error(variant.name.where,
                          fmt::format("'{}' has no source; add the file that defines it", variant.name.text));
        return;
    }
    for (Source& source : sources) {
        source.is_compiled = source.is_compiled && !variant.is_template;
    }
    first->is_compiled = !variant.is_included;
    if (first->is_compiled && first->glue_suffix.empty() &&
        !contains({".c", ".cc", ".cpp", ".cxx", ".cu"}, first->file.extension().string())) {
        first->glue_suffix = variant.target == Target::cuda ? ".cu" : ".cpp";
    } else if (first->is_compiled && variant.target == Target::cuda && !first->command.compiler) {
        first->glue_suffix = ".cu";
    }
}

void warn_of_lost_macros(const Application& application, const Source& included, Diagnostics& diagnostics) {
    Words given;
    for (const Source& source : application.code.sources) {
        append(given, option_values(source.command.flags.text, "-D"));
    }
    for (const std::string& macro : option_values(included.command.flags.text, "-D")) {
        if (application.program && !contains(given, macro)) {
            diagnostics.warning(included.command.flags.where,
                                fmt::format("a template is compiled with its callers' flags, so -D{} has no "
                                            "effect; give it to the program",
                                            macro));
        }
    }
}

}  // namespace

const Source* included_source(const Variant& variant) {
    for (const Source& source : variant.code.sources) {
        if (variant.is_included && !variant.is_defined_elsewhere && source.file.extension() != ".cl") {
            return &source;
        }
    }
    return nullptr;
}

void place_templates(Interface& interface, Diagnostics& diagnostics) {
    check_instances(interface, diagnostics);
    for (Variant& variant : interface.variants) {
        place(interface, variant, diagnostics);
    }
}

bool nvcc_compiles_a_caller(const Application& application) {
    const auto by_nvcc = [](const Code& code) {
        return std::any_of(code.sources.begin(), code.sources.end(), [&](const Source& source) {
            return source.is_compiled && language_of(source, code) == Language::cuda;
        });
    };
    return by_nvcc(application.code) ||
           std::any_of(
               application.interfaces.begin(), application.interfaces.end(), [&](const Interface& interface) {
                   return std::any_of(interface.variants.begin(), interface.variants.end(),
                                      [&](const Variant& variant) {
                                          return !variant.requirements.empty() && by_nvcc(variant.code);
                                      });
               });
}

void prepare_includers(Plan& plan, Diagnostics& diagnostics) {
    Words folders;
    bool needs_openmp = false;
    for (const Interface& interface : plan.application.interfaces) {
        for (const Variant& variant : interface.variants) {
            if (const Source* source = included_source(variant)) {
                warn_of_lost_macros(plan.application, *source, diagnostics);
                needs_openmp = needs_openmp || variant.target == Target::openmp;
                for (const std::string& folder : include_folders_of(*source, variant.code)) {
                    add_once(folders, folder);
                }
            }
        }
    }
    for (Unit& unit : plan.units) {
        if (unit.language != Language::c) {
            unit.needs_openmp = unit.needs_openmp || needs_openmp;
            for (const std::string& folder : folders) {
                add_once(unit.include_folders, folder);
            }
        }
    }
}

}  // namespace tutti::tool
