#include "cli/subcommands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <thread>

#include "clang/signatures.hpp"
#include "emit/emit.hpp"
#include "ir/extent.hpp"
#include "support/settings.hpp"
#include "tune/supervisor.hpp"
#include "xml/loader.hpp"

namespace tutti::tool {
namespace {

// Prints what has been reported, also when an exception passes.
class PrintedDiagnostics : public Diagnostics {
public:
    PrintedDiagnostics() = default;
    PrintedDiagnostics(const PrintedDiagnostics&) = delete;
    PrintedDiagnostics& operator=(const PrintedDiagnostics&) = delete;
    ~PrintedDiagnostics() { std::fputs(take().c_str(), stderr); }
};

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

// Runs every stage that needs no disk to write to. `files` are whole only if nothing was reported as an
// error.
Plan translate(Application application, const Options& options, const Path& folder, Files& files,
               Diagnostics& diagnostics) {
    Plan plan;
    plan.application = std::move(application);
    plan.options = options;
    plan.toolchain = find_toolchain();
    plan.folder = folder;
    validate(plan.application, diagnostics);
    cut_into_blocks(plan, diagnostics);
    if (diagnostics.failed()) {
        return plan;
    }
    narrow(plan, diagnostics);
    if (options.verbosity > 0) {
        print_tree(plan);
    }
    form_units(plan, diagnostics);
    check_foreign_names(plan, diagnostics);
    place_by_text(plan);
    emit_headers(plan, files);
    check_signatures(plan, files, diagnostics);
    if (diagnostics.failed() || !plan.application.program) {
        return plan;
    }
    identify_variants(plan);
    build_in_models(plan, diagnostics);
    if (!plan.dropped.empty()) {
        emit_headers(plan, files);
    }
    emit_units(plan, files);
    emit_tables(plan, files);
    emit_trainer(plan, files);
    emit_makefile(plan, files, diagnostics);
    return plan;
}

// Returns the name of the program.
std::optional<std::string> compose_into(const Path& folder, const Path& main_descriptor,
                                        const Options& options) {
    PrintedDiagnostics diagnostics;
    Files files;
    const Plan plan = translate(load_application(main_descriptor, diagnostics, options), options, folder,
                                files, diagnostics);
    if (!diagnostics.failed()) {
        check_destination(plan, files, diagnostics);
    }
    if (diagnostics.failed()) {
        return std::nullopt;
    }
    write_files(folder, files);
    return plan.application.program.text;
}

bool make(const Path& folder, const Words& targets) {
    const unsigned jobs = std::max(1U, std::thread::hardware_concurrency());
    Words command = {"make", "--no-print-directory", fmt::format("-j{}", jobs), "-C", folder, "--"};
    append(command, targets);
    return run_command(command);
}

Path output_folder(const std::string& name) {
    const Path folder = std::filesystem::weakly_canonical(std::filesystem::absolute(name));
    return folder.has_filename() ? folder : folder.parent_path();
}

}  // namespace

int compose(const std::string& main_descriptor, const std::string& folder, bool builds,
            const Options& options) {
    const Path output = output_folder(folder);
    return compose_into(output, main_descriptor, options) && (!builds || make(output, {"all"})) ? exit_done
                                                                                                : exit_fault;
}

std::optional<Plan> plan_of(const std::string& main_descriptor, const Options& options) {
    PrintedDiagnostics diagnostics;
    Files files;
    Plan plan = translate(load_application(main_descriptor, diagnostics, options), options,
                          settled(main_descriptor).parent_path(), files, diagnostics);
    return diagnostics.failed() ? std::nullopt : std::optional(std::move(plan));
}

int check(const std::vector<std::string>& descriptors, const Options& options) {
    int status = exit_done;
    for (const std::string& descriptor : descriptors) {
        PrintedDiagnostics diagnostics;
        try {
            Files files;
            translate(load_any(descriptor, diagnostics, options), options, settled(descriptor).parent_path(),
                      files, diagnostics);
        } catch (const std::runtime_error& error) {
            diagnostics.error({}, error.what());
        }
        status = diagnostics.failed() ? exit_fault : status;
    }
    return status;
}

int examine(const std::string& main_descriptor, const std::string& folder, const Examining& examining,
            const Options& options) {
    const Path output = output_folder(folder);
    const std::string makefile =
        std::filesystem::exists(output / "makefile") ? read_file(output / "makefile") : "";
    // Every variant has to be built, but the program is to keep its models, even if the user interrupts.
    const bool had_models = builds_in_models(makefile);
    const auto on_interrupt = std::signal(SIGINT, [](int) {});
    const std::optional<std::string> program = compose_into(output, main_descriptor, options);
    // Models are keyed by flags, so the program must be built with the same ones as its trainer.
    const bool is_built = program && make(output, {"all", *program + "-train"});
    if (had_models) {
        restore_makefile(output, makefile);
    }
    std::signal(SIGINT, on_interrupt);
    if (!program || !is_built) {
        return exit_fault;
    }
    Words command = {output / (*program + "-train")};
    if (examining.verifies) {
        command.emplace_back("--verify");
    }
    if (examining.budget_seconds) {
        command.push_back(fmt::format("--budget={}", *examining.budget_seconds));
    }
    if (examining.time_limit_seconds) {
        command.push_back(fmt::format("--time-limit={}", *examining.time_limit_seconds));
    }
    for (const std::string& interface : examining.only) {
        command.push_back("--only=" + interface);
    }
    if (!had_models) {
        become(command);
    }
    const bool succeeded = run_command(command);
    return make(output, {"all"}) && succeeded ? exit_done : exit_fault;
}

int examine(const Words& command, const Examining& examining) {
    if (!examining.verifies) {
        runtime::Settings::from_environment().require_learning();
    }
    runtime::Terms terms = {examining.verifies, true, examining.budget_seconds.value_or(0)};
    terms.time_limit = examining.time_limit_seconds.value_or(terms.time_limit);
    return runtime::supervise(command, terms);
}

}  // namespace tutti::tool
