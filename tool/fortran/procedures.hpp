// An interface, or one instance of a template, as a procedure that Fortran can call.
#pragma once

#include "inspect/layouts.hpp"

namespace tutti::tool {

struct Procedure {
    const Interface* interface = nullptr;
    std::string instance;               ///< its types, as in "float, int"
    std::vector<Parameter> parameters;  ///< with those types put in
    std::optional<Type> returns;
    std::vector<Layout> layouts;  ///< of each parameter's value or elements, and then of the result
    std::string name;             ///< in Fortran
    std::string generic;          ///< the name that a template's instances share, if they can
    std::string symbol;           ///< of its shim
    std::string obstacle;         ///< why Fortran cannot call it; empty if it can

    std::string title() const {
        return interface->name.text + (instance.empty() ? "" : "<" + instance + ">");
    }
};

/// With no layouts, names or obstacles yet.
std::vector<Procedure> instances_of(const Interface& interface);

/// The type of each of its layouts.
Words types_of(const Procedure& procedure);

/// Of every interface. `headers` are the generated ones, and `modules` the names that are taken.
std::vector<Procedure> procedures_of(Plan& plan, const Files& headers, const Words& modules);

/// The text of a module with their interfaces, and with the derived types that those need.
std::string module_of(const std::vector<Procedure>& procedures, const std::string& name);

constexpr std::size_t longest_fortran_name = 63;

/// The runs of what Fortran allows in a name.
Words fortran_words(std::string_view text);

/// Each run of what Fortran does not allow in a name becomes one underscore, or none at either end.
std::string as_fortran_name(std::string_view text);

/// The names that the module takes from iso_c_binding.
extern const Words interoperable_kinds;

}  // namespace tutti::tool
