// Tutti's cut against a sweep of cuts and each device alone. scripts/bench trains first.
#include <iostream>

#include "../common/program.hpp"
#include "report.hpp"

namespace {

/// A workload that fails does not keep the others from being timed.
bool run_group(const Group& group, const Sources& sources, double seconds) {
    bool all_ran = true;
    group.for_each(sources, [&](const Workload& workload) {
        std::printf("\n%s\n", workload.name.c_str());
        try {
            report(workload, hold_contest(workload, group.interface, seconds));
        } catch (const std::exception& error) {
            std::cerr << "split-bench: error: " << workload.name << ": " << error.what() << '\n';
            all_ran = false;
        }
    });
    return all_ran;
}

bool run_groups(const std::vector<std::string>& wanted, const Sources& sources, double seconds,
                bool only_lists) {
    bool all_ran = true;
    for (const Group& group : all_groups()) {
        if (!wanted.empty() && std::ranges::count(wanted, group.name) == 0) {
            continue;
        }
        if (!has_device_variant(group.interface)) {
            std::cerr << "split " << group.name << " skipped: there is no device\n";
        } else if (only_lists) {
            std::printf("%s %s\n", group.name.c_str(), group.interface.c_str());
        } else {
            all_ran = run_group(group, sources, seconds) && all_ran;
        }
    }
    return all_ran;
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::string> known;
    for (const Group& group : all_groups()) {
        known.push_back(group.name);
    }
    std::vector<std::string> wanted;
    std::vector<std::string> paths;
    Sources sources;
    bool only_lists = false;
    double seconds = 3;
    CLI::App app("Times Tutti's cut against a sweep of cuts and each device alone", "split-bench");
    app.add_option("matrices", paths, "Matrix Market files, of which spmv takes the uneven ones");
    app.add_option("--workload", wanted, "Leave out the others")
        ->check(CLI::IsMember(known))
        ->allow_extra_args(false);
    app.add_option("--seconds", seconds, "The time to aim at for each case")
        ->check(CLI::Range(0.0, 3600.0))
        ->capture_default_str();
    app.add_flag("--quick", sources.is_quick, "Tiny sizes, which only show that it works");
    app.add_flag("--list", only_lists, "Only print each workload that has a device, and its interface");
    return parse_and_run(app, argc, argv, [&] {
        if (sources.is_quick && app.count("--seconds") == 0) {
            seconds = 0;
        }
        sources.matrices = uneven_matrices(paths);
        return run_groups(wanted, sources, seconds, only_lists);
    });
}
