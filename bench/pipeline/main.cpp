// The pathology example's tiles under each strategy, each side alone and StarPU. scripts/bench trains first.
#include <cstdio>

#include "../common/program.hpp"
#include "contest.hpp"

namespace {

struct Options {
    std::vector<std::string> paths;
    int side = 1024;
    int tiles = 200;
    int window = 48;
    bool on_ranks = false;
    Rules rules;
};

bool run_on_ranks(const Options& options) {
    const pathology::Ranks ranks;
    try {
        const int window = (options.window - 1) / ranks.count() + 1;
        time_on_ranks(Workload(options.paths, options.side, options.tiles, window), ranks,
                      options.rules.rounds);
        return true;
    } catch (const std::exception& error) {
        complain(error.what());
        ranks.abort(1);
        return false;
    }
}

bool run_contest(const Options& options) {
    const Workload workload(options.paths, options.side, options.tiles, options.window);
    std::printf("%d tiles of %d x %d, %d in flight, from %zu %s images; their nuclei:", workload.tiles,
                workload.images[0].cols, workload.images[0].rows, workload.window, workload.images.size(),
                options.paths.empty() ? "synthetic" : "real");
    for (const Nuclei& nuclei : workload.expected) {
        std::printf(" %zu", nuclei.size());
    }
    std::printf("\n");
    return hold_contest(workload, options.rules);
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    const CLI::Range count(1, 100000);
    CLI::App app("Times the pathology example's tiles under each strategy, each side alone and StarPU's dmda",
                 "pipeline-bench");
    app.option_defaults()->always_capture_default();
    app.add_option("images", options.paths, "PNG tiles of one size; without any they are synthetic")
        ->default_str("");
    app.add_option("--contender", options.rules.contenders, "Leave out the others")
        ->check(CLI::IsMember(Rules().contenders))
        ->delimiter(',')
        ->allow_extra_args(false)
        ->default_str("");
    app.add_option("--tiles", options.tiles, "In a run")->check(count);
    app.add_option("--window", options.window, "Tiles in flight, on all ranks together")
        ->check(CLI::Range(1, 1024));
    app.add_option("--rounds", options.rules.rounds, "At most")->check(count);
    app.add_option("--seconds", options.rules.seconds, "After which only the first round goes on")
        ->check(CLI::Range(0.0, 86400.0));
    app.add_option("--graph", options.rules.graph_path, "Write the measured times here, for the simulator");
    app.add_flag("--ranks", options.on_ranks, "Only time Tutti, with the tiles dealt to mpirun's ranks");
    app.add_flag_callback(
        "--quick",
        [&] {
            options.side = 128;
            options.tiles = app.count("--tiles") > 0 ? options.tiles : 9;
            options.window = app.count("--window") > 0 ? options.window : 4;
            options.rules.rounds = app.count("--rounds") > 0 ? options.rules.rounds : 1;
        },
        "A few small tiles, which only show that it works");
    return parse_and_run(app, argc, argv,
                         [&] { return options.on_ranks ? run_on_ranks(options) : run_contest(options); });
}
