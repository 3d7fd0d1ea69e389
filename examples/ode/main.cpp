// Follows a wave round a ring, and says how far off it ends and how Tutti ran the calls.
#include <charconv>
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <new>
#include <optional>
#include <string>

#include "only_target.hpp"
#include "solver.hpp"

namespace {

constexpr const char* usage = R"(usage: ode [OPTIONS]
  --size N       solve N equations (default 100000)
  --steps N      take N steps (default 1000)
  --fixed        keep the step size, so that the host reads nothing until the end
  --adaptive     control the step size by the error (default)
  --target NAME  run every call on cpu, openmp, cuda or opencl
)";

struct Options {
    int size = 100000;
    Stepping stepping;
    std::string target;
};

[[noreturn]] void refuse(const std::string& cause) {
    std::cerr << "ode: error: " << cause << '\n' << usage;
    std::exit(2);
}

Options parse(char** words) {
    Options options;
    while (*words != nullptr) {
        const std::string option = *words++;
        const auto value = [&] { return std::string(*words != nullptr ? *words++ : ""); };
        if (option == "--size" || option == "--steps") {
            const std::string text = value();
            int count = 0;
            if (*std::from_chars(text.data(), text.data() + text.size(), count).ptr != '\0' || count < 1) {
                refuse(option + " takes a whole number from 1 to 2147483647");
            }
            (option == "--size" ? options.size : options.stepping.steps) = count;
        } else if (option == "--fixed" || option == "--adaptive") {
            options.stepping.adaptive = option == "--adaptive";
        } else if (option == "--target") {
            const std::string& name = options.target = value();
            if (name != "cpu" && name != "openmp" && name != "cuda" && name != "opencl") {
                refuse("--target takes cpu, openmp, cuda or opencl");
            }
        } else if (option == "--help") {
            std::cout << usage;
            std::exit(0);
        } else {
            refuse("unknown argument '" + option + "'");
        }
    }
    return options;
}

void run(const Options& options) {
    tutti::start();
    std::optional<OnlyTarget> only;
    if (!options.target.empty()) {
        only.emplace(options.target);
    }
    tutti::Vector<double> y(wave::at_time(options.size, 0));
    Solver<> solver(options.size);

    const auto start = std::chrono::steady_clock::now();
    const Progress progress = solver.solve(y, options.stepping);
    const auto result = y.read();
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;

    tutti::wait();
    const tutti::Stats stats = tutti::stats();
    std::cout << "steps " << options.stepping.steps << "\nrejected " << progress.rejected << "\ntime "
              << progress.time << "\nerror " << wave::error(result, progress.time) << "\nseconds "
              << seconds.count() << "\nbytes_uploaded " << stats.bytes_uploaded << "\nbytes_downloaded "
              << stats.bytes_downloaded << '\n';
    for (const auto& [variant, calls] : stats.calls) {
        std::cout << "calls " << variant << ' ' << calls << '\n';
    }
}

}  // namespace

int main(int /*argc*/, char** argv) {
    try {
        run(parse(argv + 1));
        return 0;
    } catch (const std::bad_alloc&) {
        std::cerr << "ode: error: that size does not fit in memory\n";
    } catch (const std::exception& error) {
        std::cerr << "ode: error: " << error.what() << '\n';
    }
    return 1;
}
