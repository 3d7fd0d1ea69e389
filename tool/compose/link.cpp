#include "compose/link.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"

namespace tutti::tool {
namespace {

// Unless one is named, the program's own compiler links, provided that it knows every language in use.
Words linker_of(const Plan& plan, bool is_all_c, Diagnostics& diagnostics) {
    // Whatever links a library may know nothing of C++.
    if (plan.options.library) {
        return {"$(CC)"};
    }
    const Code& code = plan.application.code;
    if (Words named = command_words(code.link.compiler, code); !named.empty()) {
        if (is_installed(named)) {
            return named;
        }
        diagnostics.note({}, fmt::format("linking with the host compiler: {} is not on PATH", named[0]));
    }
    for (const Source& source : code.sources) {
        if (!source.is_compiled) {
            continue;
        }
        const Words& compiler = plan.units[source.unit].compiler;
        if (!is_nvcc(compiler) && (is_all_c || is_cxx_driver(compiler))) {
            return compiler;
        }
    }
    return {"$(CXX)"};
}

bool is_fortran_driver(const Words& compiler) {
    return std::ranges::any_of(compiler, [](const std::string& word) {
        const std::string name = Path(word).filename();
        return !word.starts_with('-') &&
               std::ranges::any_of(Words{"fort", "flang", "f77", "f90", "f95", "ftn", "ifx", "FC"},
                                   [&](const std::string& part) { return name.find(part) != name.npos; });
    });
}

// Fortran's compiler links, unless another is named, which then lacks its libraries.
void link_with_fortran(const Plan& plan, Link& link) {
    const std::vector<Source>& sources = plan.application.fortran_sources;
    if (sources.empty()) {
        return;
    }
    const Code& code = plan.application.code;
    if (link.compiler != command_words(code.link.compiler, code)) {
        link.compiler = fortran_compiler_of(sources[0], code);
    }
    if (!is_fortran_driver(link.compiler)) {
        link.libraries.emplace_back("-lgfortran");
    }
    if (std::ranges::any_of(sources,
                            [](const Source& one) { return enables_openmp(one.command.flags.text); })) {
        link.libraries.emplace_back("-fopenmp");
    }
}

}  // namespace

Words fortran_compiler_of(const Source& source, const Code& code) {
    const Words named = command_words(source.command.compiler, code);
    return named.empty() ? Words{"$(FC)"} : named;
}

Link link_of(const Plan& plan, Diagnostics& diagnostics) {
    const auto any_unit = [&](auto test) { return std::any_of(plan.units.begin(), plan.units.end(), test); };
    const bool is_all_c = !any_unit([](const Unit& unit) { return unit.language != Language::c; });
    Link link;
    link.compiler = linker_of(plan, is_all_c, diagnostics);
    link_with_fortran(plan, link);

    Words flags;
    Words training_flags;
    const auto take = [&](const Code& code, Words& list) {
        add_once(list, code.link.flags.text);
        append(link.library_folders, folders_in(code.link.flags.text, {"-L"}, code));
    };
    take(plan.application.code, flags);
    for (const Interface& interface : plan.application.interfaces) {
        take(interface.training_code, training_flags);
        for (const Variant& variant : interface.variants) {
            take(variant.code, flags);
        }
    }
    link.flags = joined(flags, " ");
    link.training_flags = joined(training_flags, " ");

    if (!enables_openmp(link.flags) &&
        any_unit([](const Unit& unit) { return unit.needs_openmp || enables_openmp(unit.flags); })) {
        link.libraries.emplace_back("-fopenmp");
    }
    if (has_target(plan.application, Target::opencl)) {
        link.libraries.emplace_back("-lOpenCL");
    }
    // A static CUDA runtime would not share its streams and devices with StarPU's.
    if (is_nvcc(link.compiler)) {
        append(link.libraries, {"-cudart", "shared"});
    } else if (has_target(plan.application, Target::cuda) ||
               any_unit([](const Unit& unit) { return is_nvcc(unit.compiler); })) {
        link.libraries.emplace_back("-lcudart");
    }
    if (!is_all_c && !is_cxx_driver(link.compiler)) {
        link.libraries.emplace_back("-lstdc++");
    }
    return link;
}

}  // namespace tutti::tool
