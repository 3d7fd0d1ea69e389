#include "contest.hpp"

#include <omp.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <map>
#include <thread>
#include <vector>

#include "../common/timing.hpp"
#include "tutti/runtime.h"

namespace {

constexpr double target = 1.1;
constexpr double never = std::numeric_limits<double>::infinity();

struct Side {
    std::function<int()> run;
    std::vector<double> samples{};

    double seconds() const { return samples.empty() ? never : median(samples); }
    bool is_hopeless_beside(const Side& other) const {
        return !samples.empty() && seconds() > 0.3 && seconds() > 3 * other.seconds();
    }
};

class Referee {
public:
    Referee(const Contest& contest, bool is_quick) : contest_(contest), is_quick_(is_quick) {}

    double time_once(const Side& side) {
        contest_.spoil_result();
        contest_.of_all_ranks(0);  // so that they start together
        int steps = 0;
        const double seconds = contest_.of_all_ranks(seconds_of([&] { steps = side.run(); }));
        steps_ = steps_ == 0 ? steps : steps_;
        // Rounding may change the number of steps a little. More would spoil the comparison.
        all_right_ = contest_.result_is_right() && std::abs(steps - steps_) <= 1 + steps_ / 20 && all_right_;
        return seconds;
    }

    /// The last side's threads have stopped spinning by the start. Short runs are repeated, to wake this
    /// side's.
    void sample(Side& side) {
        std::this_thread::sleep_for(std::chrono::milliseconds(is_quick_ ? 0 : 40));
        std::vector<double> runs;
        for (double spent = 0; runs.empty() || (!is_quick_ && spent < 0.08); spent += runs.back()) {
            runs.push_back(time_once(side));
        }
        side.samples.push_back(median(runs));
    }

    int steps() const { return steps_; }
    bool all_right() const { return all_right_; }

private:
    const Contest& contest_;
    bool is_quick_;
    int steps_ = 0;
    bool all_right_ = true;
};

/// Halves the team until that clearly loses. The side keeps its one sample only if it is to get no more.
Side best_team(const Contest& contest, Referee& referee, const Side& cuda, int& best_threads) {
    Side best;
    for (int threads = std::max(1, omp_get_num_procs() / contest.ranks); threads > 0; threads /= 2) {
        Side side{[&contest, threads] { return contest.openmp(threads); }};
        referee.sample(side);
        if (side.seconds() < best.seconds()) {
            best = side;
            best_threads = threads;
        }
        if (best.is_hopeless_beside(cuda)) {
            return best;
        }
        if (side.seconds() > 1.5 * best.seconds()) {
            break;
        }
    }
    return {best.run};
}

/// The first run from a store that has only StarPU's measurements of the bus, which are part of starting up.
double time_untrained(Referee& referee, const Side& tutti) {
    namespace fs = std::filesystem;
    const fs::path trained = std::getenv("TUTTI_HOME");
    const fs::path empty = trained / ("untrained-" + std::to_string(getpid()));
    const auto restart_in = [](const fs::path& home) {
        tutti::shutdown();
        setenv("TUTTI_HOME", home.c_str(), 1);
        tutti::start();
    };
    fs::create_directories(empty);
    std::error_code there_is_none;
    fs::copy(trained / "cache", empty / "cache", fs::copy_options::recursive, there_is_none);
    restart_in(empty);
    const double seconds = referee.time_once(tutti);
    restart_in(trained);
    fs::remove_all(empty);
    return seconds;
}

/// Variants' names end in their targets.
std::string shares_of_targets(const tutti::Stats& stats) {
    std::map<std::string, std::uint64_t> calls;
    std::uint64_t all = 0;
    for (const auto& [variant, count] : stats.calls) {
        calls[variant.substr(variant.rfind('_') + 1)] += count;
        all += count;
    }
    std::string text;
    for (const auto& [name, count] : calls) {
        text += " " + name + " " + std::to_string((100 * count + all / 2) / all) + "%";
    }
    return text;
}

}  // namespace

Options parse_options(int argc, char** argv) {
    Options options;
    bool is_right = std::getenv("TUTTI_HOME") != nullptr;
    for (int at = 1; at < argc; ++at) {
        const std::string word = argv[at];
        if (word == "--quick") {
            options.is_quick = true;
        } else if (word == "--size" && at + 1 < argc) {
            options.size = argv[++at];
        } else if (word == "--matrix" && at + 1 < argc) {
            options.matrix = argv[++at];
        } else {
            is_right = false;
        }
    }
    if (!is_right || !(options.wants("small") || options.wants("middle") || options.wants("large"))) {
        std::fprintf(stderr,
                     "usage: TUTTI_HOME=DIR %s [--quick] [--size small|middle|large] [--matrix FILE]\n",
                     argv[0]);
        std::exit(2);
    }
    return options;
}

bool begin_table(const char* example, const Options& options, bool has_gpu) {
    if (!has_gpu && !options.is_quick && options.size.empty()) {
        std::printf("%s skipped: no CUDA device; name a --size to time it against OpenMP alone\n", example);
        return false;
    }
    std::printf("\n%s, in milliseconds; the target is %.1f times the faster hand-written version\n", example,
                target);
    std::printf("%-24s %5s %9s %7s %9s %9s %6s %6s %9s %6s %8s %8s  %s\n", "", "steps", "OpenMP", "threads",
                "CUDA", "Tutti", "ratio", "", "untrained", "ratio", "MB up", "MB down", "Tutti's calls");
    return true;
}

bool hold(const std::string& name, const Contest& contest, const Options& options) {
    Referee referee(contest, options.is_quick);
    Side tutti{contest.tutti};
    Side cuda{contest.cuda};
    if (cuda.run) {
        referee.time_once(cuda);
        referee.sample(cuda);
    }
    int threads = 0;
    Side openmp = best_team(contest, referee, cuda, threads);
    cuda.samples.clear();
    const bool repeats_openmp = openmp.samples.empty();
    referee.time_once(tutti);

    tutti::reset_stats();
    int tutti_runs = 0;
    Side counted{[&] { return ++tutti_runs, contest.tutti(); }};
    for (int round = 0; round < (options.is_quick ? 1 : 5); ++round) {
        if (repeats_openmp) {
            referee.sample(openmp);
        }
        if (cuda.run) {
            referee.sample(cuda);
        }
        referee.sample(counted);
    }
    const tutti::Stats stats = tutti::stats();
    const double untrained = time_untrained(referee, tutti);

    const double baseline = std::min(openmp.seconds(), cuda.seconds());
    const double ratio = counted.seconds() / baseline;
    const auto megabytes = [&](std::uint64_t bytes) { return static_cast<double>(bytes) / 1e6 / tutti_runs; };
    std::printf("%-24s %5d %9.2f %7d %9.2f %9.2f %6.3f %-6s %9.2f %6.2f %8.1f %8.1f %s%s\n", name.c_str(),
                referee.steps(), openmp.seconds() * 1e3, threads, cuda.seconds() * 1e3,
                counted.seconds() * 1e3, ratio, verdict(ratio, target), untrained * 1e3, untrained / baseline,
                megabytes(stats.bytes_uploaded), megabytes(stats.bytes_downloaded),
                shares_of_targets(stats).c_str(), referee.all_right() ? "" : "  THE RESULTS DIFFER");
    std::fflush(stdout);
    return referee.all_right();
}
