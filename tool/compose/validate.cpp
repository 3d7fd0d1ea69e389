#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "ir/files.hpp"
#include "ir/members.hpp"

namespace tutti::tool {
namespace {

bool is_keyword_of_cxx_only(const std::string& name) {
    static const Words keywords = shell_words(
        "catch class decltype delete explicit export friend mutable namespace new noexcept operator private "
        "protected public template this throw try typeid typename using virtual");
    return contains(keywords, name);
}

// Wrappers are compiled as C and as C++, so no keyword of either will do.
bool is_keyword(const std::string& name) {
    static const Words keywords = shell_words(
        "alignas alignof and asm auto bool break case char const constexpr continue default do double else "
        "enum extern false float for goto if inline int long not nullptr or register restrict return short "
        "signed sizeof static struct switch true typedef union unsigned void volatile while xor");
    return contains(keywords, name) || is_keyword_of_cxx_only(name);
}

bool has_cxx(const Code& code) {
    return std::any_of(code.sources.begin(), code.sources.end(), [&](const Source& source) {
        return source.is_compiled && language_of(source, code) != Language::c;
    });
}

template <class Named>
std::vector<Written> names_of(const std::vector<Named>& items) {
    std::vector<Written> names;
    names.reserve(items.size());
    for (const Named& item : items) {
        names.push_back(item.name);
    }
    return names;
}

bool compiles_nothing(const Code& code) {
    return std::none_of(code.sources.begin(), code.sources.end(),
                        [](const Source& source) { return source.is_compiled; });
}

class InterfaceChecker {
public:
    InterfaceChecker(Interface& interface, const Options& options, Diagnostics& diagnostics)
        : interface_(interface), options_(options), diagnostics_(diagnostics) {}

    void check(bool is_called_from_cxx) {
        check_names(interface_.template_types, "template type", diagnostics_);
        std::vector<Written> parameters = names_of(declared_parameters(interface_));
        // A program in C may well call an array `new`.
        std::erase_if(parameters, [&](const Written& name) {
            return !is_called_from_cxx && is_keyword_of_cxx_only(name.text);
        });
        check_names(parameters, "parameter", diagnostics_);
        check_names(names_of(interface_.features), "feature", diagnostics_);
        settle_members(interface_, diagnostics_);
        settle_parameters(interface_, diagnostics_);
        if (interface_.inputs) {
            check_function_name(interface_.inputs, "function", diagnostics_);
        }
        rename_originals(interface_, diagnostics_);
        give_titles();
        place_templates(interface_, diagnostics_);
        for (const Variant& variant : interface_.variants) {
            check_variant(variant);
            check_opencl(variant);
            check_names(names_of(variant.tunables), "tunable", diagnostics_);
        }
        expand_variants(interface_, options_, diagnostics_);
        check_splitting(interface_, diagnostics_);
    }

private:
    void give_titles() {
        std::map<std::string, int> bearers = {{unqualified(interface_.name.text), 1}};
        for (const Variant& variant : interface_.variants) {
            ++bearers[unqualified(variant.name.text)];
        }
        std::vector<Written> titles;
        for (Variant& variant : interface_.variants) {
            const std::string plain = unqualified(variant.name.text);
            variant.title = bearers[plain] == 1 ? plain : replaced(variant.name.text, "::", "_");
            titles.push_back({variant.title, variant.name.where});
            check_function_name(variant.name, "variant", diagnostics_);
        }
        check_names(titles, "variant", diagnostics_);
    }

    void check_variant(const Variant& variant) {
        if (!variant.is_defined_elsewhere && !variant.is_included && compiles_nothing(variant.code)) {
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
                               is_in_code(variant.is_async.where)
                                   ? "only a CUDA variant can be async; remove the clause"
                                   : "only a CUDA variant can be async; remove the attribute");
        }
        if (variant.prepare) {
            check_function_name(variant.prepare, "function", diagnostics_);
        }
        for (const Written& input : variant.prepare_inputs) {
            parameter_named(interface_, input, diagnostics_);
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
    const Options& options_;
    Diagnostics& diagnostics_;
};

}  // namespace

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

void check_function_name(const Written& name, std::string_view owner, Diagnostics& diagnostics) {
    check_name({unqualified(name.text), name.where}, owner, diagnostics);
    if (name.text.find("::") != std::string::npos) {
        check_function_name({scope_of(name.text), name.where}, "namespace", diagnostics);
    }
}

bool uses_cxx(const Application& application) {
    const auto has_cxx_variant = [](const Interface& interface) {
        return std::ranges::any_of(interface.variants, has_cxx, &Variant::code);
    };
    return has_cxx(application.code) || std::ranges::any_of(application.interfaces, has_cxx_variant);
}

void check_names(const std::vector<Written>& names, std::string_view owner, Diagnostics& diagnostics) {
    std::map<std::string, Location> seen;
    for (const Written& name : names) {
        check_name(name, owner, diagnostics);
        if (const auto [first, is_new] = seen.try_emplace(name.text, name.where); !is_new && name) {
            diagnostics.error(name.where,
                              fmt::format("a second {} is named '{}'; rename one", owner, name.text));
            diagnostics.note(first->second, "the first is here");
        }
    }
}

void validate(Application& application, const Options& options, Diagnostics& diagnostics) {
    if (application.program && compiles_nothing(application.code) && application.fortran_sources.empty()) {
        diagnostics.error(application.program.where,
                          "the program has no source to compile; add a sourceFile that defines main");
    }
    check_for_cycles(application, diagnostics);
    std::vector<Written> identifiers;
    for (const Interface& interface : application.interfaces) {
        check_function_name(interface.name, "component", diagnostics);
        identifiers.push_back({interface.identifier(), interface.name.where});
    }
    check_names(identifiers, "component", diagnostics);
    const bool is_in_cxx = has_cxx(application.code);
    for (Interface& interface : application.interfaces) {
        InterfaceChecker(interface, options, diagnostics).check(is_in_cxx);
    }
}

}  // namespace tutti::tool
