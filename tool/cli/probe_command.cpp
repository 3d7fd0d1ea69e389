#include "cli/probe_command.hpp"

#include <CLI/CLI.hpp>
#include <cstdlib>

#include "base/system.hpp"
#include "probe/request.hpp"

namespace tutti::tool {

ProbeCommand::ProbeCommand(CLI::App& app) {
    CLI::App* probing =
        app.add_subcommand("probe", "Measure this machine, so that untrained calls choose well");
    probing->add_flag("--full", is_full_,
                      "Run every benchmark; without it, 15 s at most go to what programs need");
    Words names(runtime::probe_kinds.begin(), runtime::probe_kinds.end());
    names.insert(names.end(), runtime::probe_groups.begin(), runtime::probe_groups.end());
    probing->add_option("--only", only_, "Run these groups in full, on these kinds of device")
        ->type_name("GROUP")
        ->delimiter(',')
        ->transform(CLI::IsMember(names, CLI::ignore_case));
    probing->add_flag("--json", prints_json_, "Print the platform description, and no tables");
    probing->footer(
        "Examples: tutti probe\n          tutti probe --only cuda,bus\n          tutti probe --json > "
        "node.json");
}

void ProbeCommand::run() const {
    Words command = {own_executable().parent_path().parent_path() / "libexec/tutti/tutti-probe"};
    append(command, only_);
    command.insert(command.end(), is_full_ ? 1 : 0, "--full");
    command.insert(command.end(), prints_json_ ? 1 : 0, "--json");
    // OpenMP would bind the first thread as it loads, and every other would inherit its one core.
    for (const char* variable : {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY"}) {
        unsetenv(variable);
    }
    become(command);
}

}  // namespace tutti::tool
