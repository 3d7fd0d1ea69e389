#include "cli/subcommands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include "cli/shared_options.hpp"
#include "cli/translation.hpp"
#include "ir/files.hpp"
#include "support/settings.hpp"
#include "tune/supervisor.hpp"

namespace tutti::tool {
namespace {

// The user's own make asks for a library on every run, and its options and jobs are not ours to use.
void leave_users_make(const std::string& flags) {
    unsetenv("MAKEFLAGS");
    // It exports those of its command line. A second time, their paths would start from another folder.
    for (const char* name : {"CPPFLAGS", "CFLAGS", "CXXFLAGS"}) {
        if (const char* value = std::getenv(name);
            value != nullptr &&
            (" " + flags + " ").find(" " + with_settled_paths(value) + " ") != std::string::npos) {
            unsetenv(name);
        }
    }
}

}  // namespace

int compose(const Words& files, const std::string& folder, bool builds, const Options& options) {
    const Path output = output_folder(folder);
    if (options.library) {
        leave_users_make(options.flags);
    }
    const Words goal = options.library ? Words{"--silent", "all"} : Words{"all"};
    return compose_into(output, files, options) && (!builds || make(output, goal)) ? exit_done : exit_fault;
}

std::optional<Plan> plan_of(const Words& named, bool wants_program, const Options& options) {
    PrintedDiagnostics diagnostics;
    Files files;
    Plan plan = empty_plan(options, settled(named[0]).parent_path());
    try {
        gather(paths_of(named), wants_program, Need::what_can_be_built, plan, files, diagnostics);
        translate(plan, files, diagnostics);
    } catch (const std::runtime_error& error) {
        diagnostics.error({}, error.what());
    }
    return diagnostics.failed() ? std::nullopt : std::optional(std::move(plan));
}

int check(const Words& files, const Options& options) {
    if (std::ranges::any_of(files, is_code)) {
        return plan_of(files, false, options) ? exit_done : exit_fault;
    }
    const auto is_faulty = [&](const std::string& descriptor) {
        return !plan_of({descriptor}, false, options);
    };
    return std::ranges::count_if(files, is_faulty) == 0 ? exit_done : exit_fault;
}

Words trainer_options(const Examining& examining) {
    Words options;
    if (examining.verifies) {
        options.emplace_back("--verify");
    }
    if (examining.budget_seconds) {
        options.push_back(fmt::format("--budget={}", *examining.budget_seconds));
    }
    if (examining.time_limit_seconds) {
        options.push_back(fmt::format("--time-limit={}", *examining.time_limit_seconds));
    }
    for (const std::string& interface : examining.only) {
        options.push_back("--only=" + interface);
    }
    return options;
}

int examine(const Words& files, const std::string& folder, const Examining& examining,
            const Options& options) {
    const Path output = output_folder(folder);
    const std::string makefile =
        std::filesystem::exists(output / "makefile") ? read_file(output / "makefile") : "";
    // Every variant has to be built, but the program is to keep its models, even if the user interrupts.
    const bool had_models = builds_in_models(makefile);
    const auto on_interrupt = std::signal(SIGINT, [](int) {});
    const std::optional<Plan> plan = compose_into(output, files, options);
    const std::string trainer = plan ? plan->product() + "-train" : "";
    // Models are keyed by flags, so the program must be built with the same ones as its trainer.
    const bool is_built = plan && make(output, {"--", "all", trainer});
    if (had_models) {
        restore_makefile(output, makefile);
    }
    std::signal(SIGINT, on_interrupt);
    if (!is_built) {
        return exit_fault;
    }
    Words command = {output / trainer};
    append(command, trainer_options(examining));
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
