// What a run of calls of mixed sizes loses, beside an oracle, when nothing has been trained.
#include <cstdio>
#include <filesystem>
#include <map>
#include <random>

#include "../../test/runtime/scratch_folder.hpp"
#include "../common/tally.hpp"
#include "../common/timing.hpp"
#include "parts.hpp"
#include "run.hpp"

namespace {

constexpr std::size_t most_bytes = std::size_t{256} << 20U;
/// On a device each problem needs containers of its own, so there a size comes this many times.
constexpr int calls_per_size_on_device = 20;

/// Loading libraries and kernels is start-up, which the oracle is spared too.
void load_variants(Run& smallest) {
    for (const std::string& variant : tutti::variants(name_of(smallest.problem().kernel))) {
        smallest.seconds(variant);
    }
}

/// How far a variant has lately been behind, and so whether it is worth timing on the next, larger problem.
class Form {
public:
    void note(double seconds, double best, double work) {
        lags_[runs_ % lags_.size()] = seconds / best;
        rates_[runs_++ % rates_.size()] = work / seconds;
        rests_ = 0;
    }

    double lag() const { return std::ranges::min(lags_); }

    /// A host variant's rate no longer rises once its runs are long, where a device's does.
    bool may_win(bool on_host, double work, double best, int problems_per_octave) {
        const double least = work / std::ranges::max(rates_);
        if (runs_ == 0 || least < 1e-4) {
            return true;
        }
        return on_host ? least < 1.25 * best : lag() < 2 || ++rests_ > problems_per_octave / 8;
    }

private:
    std::array<double, 16> lags_{};
    std::array<double, 16> rates_{};
    std::size_t runs_ = 0;
    int rests_ = 0;
};

/// The fastest variant for each problem, found by timing them in the order of their sizes.
std::vector<std::string> fastest_variants(std::vector<Run>& runs, const std::vector<Shape>& shapes) {
    std::vector<std::pair<std::string, Form>> field;
    for (const std::string& variant : tutti::variants(name_of(shapes.front().kernel))) {
        field.emplace_back(variant, Form());
    }
    std::vector<std::string> fastest(runs.size());
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const double work = shapes[index].work();
        std::ranges::sort(field, {}, [](const auto& entry) { return entry.second.lag(); });
        double best = std::numeric_limits<double>::infinity();
        std::vector<std::pair<Form*, double>> timed;
        for (auto& [variant, form] : field) {
            if (!timed.empty() &&
                !form.may_win(runs_on_host(variant), work, best, static_cast<int>(runs.size()) / 20)) {
                continue;
            }
            double least = runs[index].seconds(variant);
            // The first run may have woken threads or allocated.
            for (int again = 0; again < 2 && least < (again == 0 ? 2e-3 : 2e-4); ++again) {
                least = std::min(least, runs[index].seconds(variant));
            }
            timed.emplace_back(&form, least);
            fastest[index] = least < best ? variant : fastest[index];
            best = std::min(best, least);
        }
        for (const auto& [form, seconds] : timed) {
            form->note(seconds, best, work);
        }
    }
    return fastest;
}

struct Step {
    std::size_t problem = 0;
    std::string chosen = {};
    double seconds = 0;
};

/// The same calls in the same order, each by its fastest variant. Where Tutti chose another and was faster,
/// the oracle is given Tutti's time.
double oracle_seconds(std::vector<Run>& runs, const std::vector<Step>& steps,
                      const std::vector<std::string>& fastest) {
    double total = 0;
    for (const Step& step : steps) {
        const double seconds = runs[step.problem].seconds(fastest[step.problem]);
        total += step.chosen == fastest[step.problem] ? seconds : std::min(seconds, step.seconds);
    }
    return total;
}

double share_untrained(Kernel kernel, Start start, const Options& options, Pantry& pantry) {
    const int calls_each = start == Start::device ? std::min(calls_per_size_on_device, options.calls) : 1;
    const std::vector<Shape> shapes = draw_shapes(kernel, options.calls / calls_each,
                                                  std::min(options.most_bytes, most_bytes), options.seed);
    std::vector<Run> runs;
    runs.reserve(shapes.size());
    for (const PlainProblem& problem : pantry.problems(shapes)) {
        runs.emplace_back(problem, start);
    }
    std::vector<Step> steps;
    for (std::size_t problem = 0; problem < runs.size(); ++problem) {
        steps.insert(steps.end(), calls_each, {problem});
    }
    std::ranges::shuffle(steps, std::mt19937(options.seed));

    // An empty store, which shares StarPU's measurement of the buses with the trained one.
    const ScratchFolder home;
    create_directory_symlink(std::filesystem::absolute(options.home) / "cache", home.path / "cache");
    restart(home.path, true);
    load_variants(runs.front());
    double ours = 0;
    std::map<std::string, int> calls;
    for (Step& step : steps) {
        tutti::reset_stats();
        ours += step.seconds = runs[step.problem].seconds(unforced);
        step.chosen = chosen_variant(kernel);
        ++calls[short_name(step.chosen)];
    }
    const double oracle = oracle_seconds(runs, steps, fastest_variants(runs, shapes));
    runs.clear();
    tutti::shutdown();

    std::printf("%-10s %-7s %10s %10s %6.2f ", name_of(kernel).c_str(), name_of(start),
                duration_text(ours).c_str(), duration_text(oracle).c_str(), oracle / ours);
    for (const auto& [variant, count] : calls) {
        std::printf(" %s %d", variant.c_str(), count);
    }
    std::puts("");
    return oracle / ours;
}

}  // namespace

void bench_untrained(const Options& options, Pantry& pantry) {
    restart(options.home, false);
    const std::vector<Start> starts = possible_starts();
    std::printf("\nUntrained: %d calls of mixed sizes\n%-10s %-7s %10s %10s %6s  %s\n", options.calls, "",
                "from", "Tutti", "oracle", "share", "calls");
    Tally shares;
    for (const Kernel kernel : options.kernels) {
        for (const Start start : starts) {
            shares.add(share_untrained(kernel, start, options, pantry));
        }
    }
    std::printf("geometric mean %.3f (0.80: %s), worst %.3f (%s)\n", shares.mean(),
                verdict(0.8, shares.mean()), shares.worst(), verdict(0.8, shares.worst()));
}
