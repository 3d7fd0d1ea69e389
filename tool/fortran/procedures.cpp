#include "fortran/procedures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "fortran/fortran.hpp"

namespace tutti::tool {
namespace {

using Kind = Layout::Kind;

Type instantiated(Type type, const Interface& interface, const Words& types) {
    for (std::size_t i = 0; i < types.size(); ++i) {
        type.base = with_name_replaced(type.base, interface.template_types[i].text, types[i]);
    }
    return type;
}

std::string obstacle_in_types(const Procedure& procedure) {
    const Words types = types_of(procedure);
    for (std::size_t i = 0; i < types.size(); ++i) {
        const Layout& layout = procedure.layouts[i];
        const bool is_result = i == procedure.parameters.size();
        if (!is_result && procedure.parameters[i].container != Container::none) {
            return fmt::format("'{}' is a container; take a pointer", procedure.parameters[i].name.text);
        }
        if (layout.kind == Kind::unknown) {
            return fmt::format("'{}' {}", is_result ? types[i] : procedure.parameters[i].type.base,
                               layout.obstacle);
        }
        // C++ returns its class otherwise than C and Fortran do their number.
        if (is_result && layout.kind == Kind::complex && layout.bytes > 2 * sizeof(double)) {
            return "it returns a complex long double; use a pointer for the result";
        }
    }
    return {};
}

std::string obstacle_in_name(const std::string& name, const Words& modules) {
    if (std::isalpha(static_cast<unsigned char>(name[0])) == 0) {
        return "a name must begin with a letter there; rename it";
    }
    if (name.size() > longest_fortran_name) {
        return fmt::format("'{}' has more than {} characters; shorten it", name, longest_fortran_name);
    }
    const std::string plain = lower_case(name);
    if (contains(modules, plain) || contains(interoperable_kinds, plain) || plain.starts_with("tutti_")) {
        return fmt::format("the module needs the name '{}' itself; rename it", plain);
    }
    return {};
}

// To let one of two have the name would send the other's callers to the wrong function.
void check_names(std::vector<Procedure>& procedures, const Words& modules) {
    std::map<std::string, Words> bearers;
    for (const Procedure& procedure : procedures) {
        add_once(bearers[lower_case(procedure.name)], procedure.title());
        if (!procedure.generic.empty()) {
            add_once(bearers[lower_case(procedure.generic)], procedure.interface->name.text);
        }
    }
    for (Procedure& procedure : procedures) {
        for (const std::string& name : {procedure.name, procedure.generic}) {
            if (name.empty() || !procedure.obstacle.empty()) {
                continue;
            }
            const Words& all = bearers[lower_case(name)];
            procedure.obstacle = all.size() == 1 ? obstacle_in_name(name, modules)
                                                 : fmt::format("'{}' would all be '{}' there; rename one",
                                                               joined(all, "' and '"), lower_case(name));
        }
    }
}

}  // namespace

Words fortran_words(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace_if(
        spaced, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, ' ');
    return shell_words(spaced);
}

std::string as_fortran_name(std::string_view text) {
    return joined(fortran_words(text), "_");
}

std::vector<Procedure> instances_of(const Interface& interface) {
    std::vector<Procedure> procedures;
    for (const std::string& instance :
         interface.instances.empty() ? Words{""} : texts_of(interface.instances)) {
        const Words types = instance.empty() ? Words() : type_list(instance);
        Procedure& procedure = procedures.emplace_back();
        procedure.interface = &interface;
        procedure.instance = instance;
        // As a variant sees them: no members, and a pointer to a struct is an operand.
        for (Parameter parameter : entry_of(interface, {}, Entry::Kind::run).parameters) {
            parameter.type = instantiated(parameter.type, interface, types);
            procedure.parameters.push_back(std::move(parameter));
        }
        if (interface.returns) {
            procedure.returns = instantiated(*interface.returns, interface, types);
        }
    }
    return procedures;
}

Words types_of(const Procedure& procedure) {
    Words types;
    std::ranges::transform(procedure.parameters, std::back_inserter(types), element_of);
    if (procedure.returns) {
        types.push_back(procedure.returns->spelling());
    }
    return types;
}

std::vector<Procedure> procedures_of(Plan& plan, const Files& headers, const Words& modules) {
    std::vector<Procedure> procedures;
    std::vector<TypeQuestion> questions;
    for (const Interface& interface : plan.application.interfaces) {
        for (Procedure& procedure : instances_of(interface)) {
            procedure.name = as_fortran_name(procedure.title());
            procedure.generic = procedure.instance.empty() ? "" : as_fortran_name(interface.name.text);
            // Libraries may share an interface's name, and gfortran ignores the case of symbols too.
            constexpr std::size_t readable_letters = 32;
            procedure.symbol =
                fmt::format("tutti_fortran_{}_{}", procedure.name.substr(0, readable_letters),
                            hash_of({table_symbol(interface, plan.options), procedure.instance}));
            if (interface.is_template() && interface.instances.empty()) {
                procedure.obstacle = "it is a template; list its instances";
            }
            for (const std::string& type : procedure.obstacle.empty() ? types_of(procedure) : Words()) {
                questions.push_back({&interface, type});
            }
            procedures.push_back(std::move(procedure));
        }
    }
    const std::vector<Layout> layouts = layouts_of(questions, plan, headers);
    auto next = layouts.begin();
    for (Procedure& procedure : procedures) {
        if (procedure.obstacle.empty()) {
            const auto count = static_cast<std::ptrdiff_t>(types_of(procedure).size());
            procedure.layouts.assign(next, next + count);
            next += count;
            procedure.obstacle = obstacle_in_types(procedure);
        }
        if (procedure.obstacle.empty() && !home_of_shims(*procedure.interface, plan)) {
            procedure.obstacle =
                "it uses names that are declared out of Tutti's sight; name their header in "
                "declaredIn";
        }
    }
    check_names(procedures, modules);
    return procedures;
}

}  // namespace tutti::tool
