#include "cli/translation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#include "fortran/fortran.hpp"
#include "inspect/signatures.hpp"
#include "ir/extent.hpp"
#include "models/built_in.hpp"
#include "opencl/launches.hpp"

namespace tutti::tool {
namespace {

void print_variant(const Plan& plan, const Interface& interface, const Variant& variant) {
    fmt::print("    {} ({})\n", variant.label(), name_of(variant.target));
    if (plan.options.verbosity < 2) {
        return;
    }
    for (const Source& source : variant.code.sources) {
        fmt::print("      source {}\n", joined({shown(source.file), source.command.flags.text}, " "));
    }
    for (const Written& constraint : variant.constraints) {
        fmt::print("      when {}\n", constraint.text);
    }
    for (const Written& required : variant.requirements) {
        fmt::print("      requires {}\n", required.text);
    }
    if (plan.options.verbosity > 2) {
        fmt::print("      entered through {}\n", run_symbol(interface, variant));
    }
}

void print_tree(const Plan& plan) {
    fmt::print("{}\n", shown(plan.application.main_descriptor));
    for (const Interface& interface : plan.application.interfaces) {
        fmt::print("  {}({})\n", interface.name.text, parameter_list(interface.parameters));
        for (const Variant& variant : interface.variants) {
            print_variant(plan, interface, variant);
        }
    }
    std::fflush(stdout);
}

}  // namespace

void translate(Plan& plan, Files& files, Diagnostics& diagnostics) {
    check_fortran_sources(plan, diagnostics);
    give_kernels_a_host(plan, diagnostics);
    validate(plan.application, plan.options, diagnostics);
    cut_into_blocks(plan, diagnostics);
    if (diagnostics.failed()) {
        return;
    }
    lend_tunables(plan.application);
    narrow(plan, diagnostics);
    if (plan.options.verbosity > 0) {
        print_tree(plan);
    }
    make_room_for_shims(plan);
    form_units(plan, diagnostics);
    check_tunables(plan, diagnostics);
    place_by_text(plan);
    Files made;
    emit_headers(plan, made);
    write_launchers(plan, made, diagnostics);
    check_signatures(plan, made, diagnostics);
    check_foreign_names(plan, diagnostics);
    check_pointers(plan.application, diagnostics);
    if (diagnostics.failed() || !plan.is_built()) {
        return;
    }
    identify_variants(plan);
    build_in_platform(plan, diagnostics);
    build_in_models(plan, diagnostics);
    // Clang and the models have had their say since.
    emit_headers(plan, made);
    emit_units(plan, made);
    emit_fortran(plan, made, diagnostics);
    emit_tables(plan, made);
    emit_trainer(plan, made);
    emit_interface_list(plan, made);
    emit_makefile(plan, made, diagnostics);
    files.merge(made);
}

std::optional<Plan> compose_into(const Path& folder, const Words& named, const Options& options) {
    PrintedDiagnostics diagnostics;
    Files files;
    Plan plan = empty_plan(options, folder);
    gather(paths_of(named), !options.library, Need::what_can_be_built, plan, files, diagnostics);
    translate(plan, files, diagnostics);
    if (!diagnostics.failed() && !plan.is_built()) {
        diagnostics.error({},
                          "none of these files is a program's; name its main descriptor or its sources too");
    }
    if (plan.application.interfaces.empty() && !diagnostics.failed()) {
        diagnostics.note(
            {}, fmt::format("'{}' has no component, so its sources are only compiled", plan.product()));
    }
    if (!diagnostics.failed()) {
        check_destination(plan, files, diagnostics);
    }
    if (diagnostics.failed()) {
        return std::nullopt;
    }
    write_files(folder, files);
    return plan;
}

bool make(const Path& folder, const Words& arguments) {
    const char* level = std::getenv("CMAKE_BUILD_PARALLEL_LEVEL");
    const long wanted = level != nullptr ? std::strtol(level, nullptr, 10) : 0;
    const long jobs = wanted > 0 ? wanted : std::max(1U, std::thread::hardware_concurrency());
    Words command = {"make", "--no-print-directory", fmt::format("-j{}", jobs), "-C", folder};
    append(command, arguments);
    return run_command(command);
}

Path output_folder(const std::string& name) {
    const Path folder = std::filesystem::weakly_canonical(std::filesystem::absolute(name));
    return folder.has_filename() ? folder : folder.parent_path();
}

std::vector<Path> paths_of(const Words& names) {
    return {names.begin(), names.end()};
}

}  // namespace tutti::tool
