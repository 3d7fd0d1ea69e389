// Whole workloads under Tutti, against the same variants under hand-written StarPU and on a single target.
#include <omp.h>

#include <cstdlib>

#include "../common/program.hpp"
#include "../common/timing.hpp"
#include "report.hpp"
#include "sides.hpp"

namespace {

struct Options {
    Draw draw;
    Patience patience = {.seconds = 0.3};
    bool without_starpu = false;
    bool without_spare_core = false;
    std::vector<std::string> matrices;
};

void shorten(Options& options) {
    options.draw.most_bytes = std::min<std::size_t>(options.draw.most_bytes, 1 << 16);
    options.draw.scale = 0.25;
    options.draw.ode_steps = 2;
    options.draw.spmv_calls = 5;
    options.draw.mixed_calls = 36;
    options.patience = {.least_rounds = 1};
}

template <class Action>
void phase(const char* name, const Action& action) {
    std::fprintf(stderr, "%s took %.1f s\n", name, seconds_of(action));
}

/// Says whether all results agree.
bool compare(const Options& options) {
    // Earlier runs must not teach Tutti the sizes.
    setenv("TUTTI_LEARN", "off", 0);
    Pantry pantry(options.matrices);
    std::optional<Baseline> baseline;
    if (!options.without_starpu) {
        baseline.emplace(!options.without_spare_core);
    }
    std::vector<Job> jobs;
    phase("Preparing", [&] { jobs = draw_jobs(options.draw, pantry, tutti_has_gpu()); });
    // The pantry's threads are no part of either runtime.
    omp_pause_resource_all(omp_pause_soft);

    print_heading(stderr);
    phase("Tutti", [&] { time_tutti(jobs, options.patience); });
    if (baseline) {
        // A set-up runs alone, where Tutti shares its time with the targets.
        Patience patience = options.patience;
        patience.seconds /= 3;
        for (const SetUp set_up : {SetUp::narrow, SetUp::wide}) {
            phase("StarPU", [&] { baseline->time(jobs, set_up, patience); });
        }
    }
    print_report(jobs);
    return std::ranges::all_of(
        jobs, [](const Job& job) { return std::ranges::all_of(job.cases, &Case::results_agree); });
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    bool is_quick = false;
    CLI::App app("Times workloads under Tutti, under hand-written StarPU, and on each single target",
                 "peers");
    app.option_defaults()->always_capture_default();
    app.add_option("--only", options.draw.only, "Time one workload")
        ->check(CLI::IsMember({"ode", "spmv", "mixed"}));
    app.add_option("--max-bytes", options.draw.most_bytes, "Largest operand, as in 64MiB")
        ->transform(CLI::AsSizeValue(false))
        ->check(CLI::Range(std::size_t{256}, std::size_t{4} << 30U));
    app.add_option("--seed", options.draw.seed, "Picks the sizes and the order of calls");
    app.add_option("--scale", options.draw.scale, "Multiplies the number of sizes")
        ->check(CLI::Range(0.01, 100.0));
    app.add_option("--steps", options.draw.ode_steps, "Steps of ode in a run")->check(CLI::Range(1, 100'000));
    app.add_option("--case-seconds", options.patience.seconds,
                   "How long to repeat a case, after three rounds")
        ->check(CLI::Range(0.0, 3600.0));
    app.add_flag("--no-starpu", options.without_starpu, "Leave the StarPU baseline out");
    app.add_flag("--no-spare-core", options.without_spare_core,
                 "Leave StarPU's submitting thread no core of its own");
    app.add_flag("--quick", is_quick, "Only show that it works; the figures mean nothing");
    app.add_option("matrices", options.matrices, "Matrix Market files; with none, it makes matrices");
    return parse_and_run(app, argc, argv, [&] {
        if (is_quick) {
            shorten(options);
        }
        return compare(options);
    });
}
