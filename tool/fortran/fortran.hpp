// Callers in Fortran. They use a module of bind(C) interfaces. Each is bound to a shim in the glue, which
// takes its values by reference and calls the wrapper.
#pragma once

#include "emit/emit.hpp"

namespace tutti::tool {

/// Fortran has no pragmas, variants or glue, so the stages that read C never see its sources.
void set_fortran_apart(Application& application);

/// Reports a Fortran source that is not the program's, or that only CMake could compile.
void check_fortran_sources(const Plan& plan, Diagnostics& diagnostics);

bool has_fortran_callers(const Plan& plan);

/// Before units are formed: adds a source to `plan.fortran_shims` for each language that shims need.
void make_room_for_shims(Plan& plan);

/// Writes the modules, appends the shims to the units' glue, and lists `plan.fortran_units`.
void emit_fortran(Plan& plan, Files& files, Diagnostics& diagnostics);

// Steps of that.

/// Under the output folder. cmake/TuttiComponents.cmake knows them too.
constexpr std::string_view components_module_file = "tutti-glue/tutti-components.f90";
constexpr std::string_view runtime_module_file = "tutti-glue/tutti-runtime.f90";

/// The module `tutti`: starting, waiting and regions.
std::string runtime_module();

/// The generated modules and the program's sources, each with the units whose modules it uses.
void list_fortran_units(Plan& plan, Diagnostics& diagnostics);

/// The unit that gets an interface's shims. There is none if its wrapper compiles only in its callers' files.
std::optional<std::size_t> home_of_shims(const Interface& interface, const Plan& plan);

}  // namespace tutti::tool
