// Tutti's choice against an oracle, over the library's components. scripts/bench trains first.
#include <iomanip>
#include <sstream>

#include "../common/program.hpp"
#include "parts.hpp"

std::string duration_text(double seconds) {
    const char* unit = " s ";
    for (const char* smaller : {" ms", " us", " ns"}) {
        if (seconds < 0.9995) {
            seconds *= 1000;
            unit = smaller;
        }
    }
    std::ostringstream text;
    text << std::fixed << std::setprecision((seconds < 99.95 ? 1 : 0) + (seconds < 9.995 ? 1 : 0)) << seconds
         << unit;
    return text.str();
}

int main(int argc, char** argv) {
    const std::map<std::string, void (*)(const Options&, Pantry&)> parts = {
        {"trained", bench_trained},
        {"first", bench_first_calls},
        {"untrained", bench_untrained},
        {"tiny", bench_tiny_calls},
        {"check", [](const Options&, Pantry&) {}}};
    std::map<std::string, Kernel> kernels;
    for (const Kernel kernel : all_kernels) {
        kernels[name_of(kernel)] = kernel;
    }
    Options options;
    std::string part;
    std::vector<std::string> matrices;
    CLI::App app("Times Tutti's choice against each variant forced", "oracle");
    app.add_option("part", part, "`check` only reads the options and files, as before a long training")
        ->required()
        ->check(CLI::IsMember(parts));
    app.add_option("matrices", matrices, "Matrix Market files for spmv; with none, it makes matrices");
    app.add_option("--home", options.home, "The trained store; for `first`, one that was only probed")
        ->required();
    app.add_option("--other-home", options.other_homes, "A store whose choices to judge too")
        ->allow_extra_args(false);
    app.add_option("--component", options.kernels, "Leave out the others")
        ->transform(CLI::CheckedTransformer(kernels))
        ->allow_extra_args(false);
    app.option_defaults()->always_capture_default();
    app.add_option("--max-bytes", options.most_bytes, "Of the largest operand")
        ->check(CLI::Range(std::size_t{256}, std::size_t{1} << 32U));
    app.add_option("--cases", options.cases, "Sizes for each component")->check(CLI::Range(1, 1000));
    app.add_option("--case-seconds", options.case_seconds, "How long to repeat a case, after three rounds")
        ->check(CLI::Range(0.0, 3600.0));
    app.add_option("--calls", options.calls, "In an untrained run")->check(CLI::Range(1, 1000000));
    app.add_option("--seed", options.seed, "Picks the sizes");
    return parse_and_run(app, argc, argv, [&] {
        if (options.kernels.empty()) {
            options.kernels.assign(all_kernels.begin(), all_kernels.end());
        }
        Pantry pantry(matrices);
        parts.at(part)(options, pantry);
        return true;
    });
}
