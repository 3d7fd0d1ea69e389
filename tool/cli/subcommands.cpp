#include "cli/subcommands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <thread>

#include "clang/signatures.hpp"
#include "emit/emit.hpp"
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

// Runs every stage that needs no disk to write to. `files` are whole only if nothing was reported as an
// error.
Plan translate(Application application, const Path& folder, Files& files, Diagnostics& diagnostics) {
    Plan plan;
    plan.application = std::move(application);
    plan.toolchain = find_toolchain();
    plan.folder = folder;
    validate(plan.application, diagnostics);
    if (diagnostics.failed()) {
        return plan;
    }
    narrow(plan.application, plan.toolchain, diagnostics);
    form_units(plan, diagnostics);
    place_by_text(plan);
    emit_headers(plan.application, files);
    check_signatures(plan, folder, files, diagnostics);
    if (diagnostics.failed() || !plan.application.program) {
        return plan;
    }
    identify_variants(plan);
    emit_units(plan, folder, files);
    emit_tables(plan, files);
    emit_trainer(plan, files);
    emit_makefile(plan, folder, files, diagnostics);
    return plan;
}

// Returns the name of the program.
std::optional<std::string> compose_into(const Path& folder, const Path& main_descriptor) {
    PrintedDiagnostics diagnostics;
    Files files;
    const Plan plan = translate(load_application(main_descriptor, diagnostics), folder, files, diagnostics);
    if (!diagnostics.failed()) {
        check_destination(plan, folder, files, diagnostics);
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

int compose(const std::string& main_descriptor, const std::string& folder, bool builds) {
    const Path output = output_folder(folder);
    return compose_into(output, main_descriptor) && (!builds || make(output, {"all"})) ? exit_done
                                                                                       : exit_fault;
}

int check(const std::vector<std::string>& descriptors) {
    int status = exit_done;
    for (const std::string& descriptor : descriptors) {
        PrintedDiagnostics diagnostics;
        try {
            Files files;
            translate(load_any(descriptor, diagnostics), settled(descriptor).parent_path(), files,
                      diagnostics);
        } catch (const std::runtime_error& error) {
            diagnostics.error({}, error.what());
        }
        status = diagnostics.failed() ? exit_fault : status;
    }
    return status;
}

int train(const std::string& main_descriptor, const std::string& folder,
          std::optional<double> budget_seconds) {
    const Path output = output_folder(folder);
    const std::optional<std::string> program = compose_into(output, main_descriptor);
    // Models are keyed by flags, so the program must be built with the same ones as its trainer.
    if (!program || !make(output, {"all", *program + "-train"})) {
        return exit_fault;
    }
    Words command = {output / (*program + "-train")};
    if (budget_seconds) {
        append(command, {"--budget", fmt::format("{}", *budget_seconds)});
    }
    become(command);
}

}  // namespace tutti::tool
