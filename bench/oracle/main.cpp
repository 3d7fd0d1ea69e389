// How close Tutti's choice comes to an oracle that always knows the fastest variant.
// scripts/bench trains first, and then runs this with learning off.
#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "../../examples/spmv/matrix_market.hpp"
#include "cases.hpp"
#include "contest.hpp"
#include "report.hpp"
#include "tutti/runtime.h"

namespace {

struct Options {
    std::string only;
    bool opencl = false;
    bool check = false;
    int max_size = 8192;
    std::int64_t max_entries = 50'000'000;
    int iterations = 100;
    unsigned seed = 1;
    double case_seconds = 0.4;
    std::vector<std::string> matrices;
};

/// Tutti and every variant; or for --opencl, that variant beside the threaded one, which checks it.
std::vector<std::string> contenders_for(const std::string& interface, const Options& options) {
    std::vector<std::string> contenders = tutti::variants(interface);
    if (!options.opencl) {
        contenders.insert(contenders.begin(), unforced);
        return contenders;
    }
    if (std::ranges::count(contenders, "OpenCL", target_of) == 0) {
        throw std::runtime_error("no OpenCL device is in use; for PoCL, set STARPU_OPENCL_ON_CPUS=1");
    }
    std::erase_if(contenders, [](const std::string& variant) {
        return target_of(variant) != "OpenCL" && target_of(variant) != "threaded";
    });
    return contenders;
}

/// The first, the middle and the last of the rungs.
void shorten(Series& series) {
    std::erase_if(series.cases, [](const Case& problem) { return !problem.is_rung; });
    if (series.cases.size() > 3) {
        series.cases = {series.cases.front(), series.cases[series.cases.size() / 2], series.cases.back()};
    }
}

void run_table(const std::string& title, std::vector<Series> all, const Options& options, Report& report) {
    const std::string interface = all.front().interface;
    const std::vector<std::string> contenders = contenders_for(interface, options);
    // Unreported: libraries load and kernels compile at a variant's first call.
    Contest(contenders, 0).run(all.front().cases.front());

    report.begin_table(title, interface, contenders);
    for (Series& series : all) {
        if (options.opencl) {
            shorten(series);
        }
        Contest contest(contenders, options.case_seconds);
        for (const Case& problem : series.cases) {
            report.add_row(problem.name, contest.run(problem));
        }
    }
}

void run(const Options& options) {
    std::vector<Series> sparse;
    if (options.only != "gemm") {
        sparse = spmv_series(options.matrices, options.max_entries, options.iterations, options.seed);
    }
    if (options.check) {
        return;
    }
    tutti::start();
    Report report;
    if (options.only != "spmv") {
        run_table("gemm of m x n x k, from std::vector to std::vector",
                  {gemm_series(options.max_size, options.seed)}, options, report);
    }
    if (!sparse.empty()) {
        sparse.resize(options.opencl ? std::min<std::size_t>(sparse.size(), 2) : sparse.size());
        run_table("spmv, " + std::to_string(options.iterations) +
                      " iterations from the host and back, on a matrix x copies along the diagonal (entries)",
                  sparse, options, report);
    }
    report.print_summary();
}

}  // namespace

int main(int argc, char** argv) {
    Options options;
    CLI::App app("Times Tutti's choice against each variant forced, transfers included");
    app.option_defaults()->always_capture_default();
    app.add_option("--only", options.only, "Time one interface")->check(CLI::IsMember({"gemm", "spmv"}));
    app.add_flag("--opencl", options.opencl, "Time only OpenCL, beside OpenMP, on a few cases");
    app.add_flag("--check", options.check, "Only check the options and files, as before a long training");
    app.add_option("--max-size", options.max_size, "Largest side for gemm")->check(CLI::Range(4, 32768));
    app.add_option("--max-entries", options.max_entries, "Repeat each matrix up to this many entries")
        ->check(CLI::Range(1, 2'000'000'000));
    app.add_option("--iterations", options.iterations, "Calls of spmv in a run")->check(CLI::PositiveNumber);
    app.add_option("--seed", options.seed, "Picks the sizes");
    app.add_option("--case-seconds", options.case_seconds, "How long to repeat a case, after three rounds")
        ->check(CLI::Range(0.0, 3600.0));
    app.add_option("matrices", options.matrices, "Matrix Market files; with none, it makes matrices");
    try {
        app.parse(argc, argv);
        run(options);
        return 0;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    } catch (const MatrixMarketError& error) {
        std::cerr << error.what() << '\n';
    } catch (const std::exception& error) {
        std::cerr << "oracle: error: " << error.what() << '\n';
    }
    return 1;
}
