// What a run of calls of mixed sizes loses, beside an oracle, when nothing has been trained.
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>

#include "../overheads/timing.hpp"
#include "parts.hpp"
#include "run.hpp"

namespace {

constexpr std::size_t most_bytes = std::size_t{256} << 20U;
/// On a device each problem needs containers of its own, so there a size comes this many times.
constexpr int calls_per_size_on_device = 20;

/// An empty store, which shares StarPU's measurement of the buses with the trained one.
class EmptyHome {
public:
    explicit EmptyHome(const std::filesystem::path& trained) {
        if (mkdtemp(path.data()) == nullptr) {
            throw std::runtime_error("cannot make " + path);
        }
        std::filesystem::create_directory_symlink(std::filesystem::absolute(trained) / "cache",
                                                  path + "/cache");
    }
    ~EmptyHome() {
        std::error_code ignored;
        std::filesystem::remove_all(path, ignored);
    }
    EmptyHome(const EmptyHome&) = delete;
    EmptyHome& operator=(const EmptyHome&) = delete;

    std::string path = std::filesystem::temp_directory_path() / "tutti-bench-XXXXXX";
};

/// Loading libraries and kernels is start-up, which the oracle is spared too.
void load_variants(Run& smallest) {
    for (const std::string& variant : tutti::variants(name_of(smallest.problem().kernel))) {
        smallest.seconds(variant);
    }
}

/// How fast a variant has lately been, which bounds how fast it can be on the next, larger problem.
class Pace {
public:
    void note(double work, double seconds) {
        rates_[next_++ % rates_.size()] = work / seconds;
        rests_ = 0;
    }

    double least_seconds(double work) const { return work / std::ranges::max(rates_) / 1.25; }

    /// Rates change with size, so a variant is timed again now and then, unless it is far behind.
    bool may_win(double work, double best, int problems_per_octave) {
        const double least = least_seconds(work);
        return next_ == 0 || least < std::max(best, 1e-4) ||
               (least < 4 * best && ++rests_ > problems_per_octave / 4);
    }

private:
    std::array<double, 16> rates_{};
    std::size_t next_ = 0;
    int rests_ = 0;
};

/// The sum of each problem's least time. Sizes rise, so the oracle also has warm caches.
double oracle_seconds(std::vector<Run>& runs, const std::vector<Shape>& shapes, int calls_each) {
    std::vector<std::pair<std::string, Pace>> field;
    for (const std::string& variant : tutti::variants(name_of(shapes.front().kernel))) {
        field.emplace_back(variant, Pace());
    }
    double total = 0;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const double work = shapes[index].work();
        std::ranges::sort(field, {}, [&](const auto& entry) { return entry.second.least_seconds(work); });
        double best = std::numeric_limits<double>::infinity();
        for (auto& [variant, pace] : field) {
            // A device's rate goes on rising with size, and its runs are short or bound by copies.
            const bool may_surprise = !runs_on_host(variant) && calls_each > 1;
            if (!may_surprise && !pace.may_win(work, best, static_cast<int>(runs.size()) / 20)) {
                continue;
            }
            double least = runs[index].seconds(variant);
            // The first run may have woken threads or allocated.
            if (least < 1e-3 || may_surprise) {
                least = std::min(least, runs[index].seconds(variant));
            }
            pace.note(work, least);
            best = std::min(best, least);
        }
        total += calls_each * best;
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
    std::vector<Run*> sequence;
    for (Run& run : runs) {
        sequence.insert(sequence.end(), calls_each, &run);
    }
    std::ranges::shuffle(sequence, std::mt19937(options.seed));

    const EmptyHome home(options.home);
    restart(home.path, true);
    load_variants(runs.front());
    tutti::reset_stats();
    double ours = 0;
    for (Run* run : sequence) {
        ours += run->seconds(unforced);
    }
    const tutti::Stats stats = tutti::stats();
    const double oracle = oracle_seconds(runs, shapes, calls_each);
    runs.clear();
    tutti::shutdown();

    std::printf("%-10s %-7s %10s %10s %6.2f ", name_of(kernel).c_str(), name_of(start),
                duration_text(ours).c_str(), duration_text(oracle).c_str(), oracle / ours);
    for (const auto& [variant, calls] : stats.calls) {
        if (variant.starts_with(name_of(kernel))) {
            std::printf(" %s %lu", short_name(variant).c_str(), calls);
        }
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
    std::vector<double> shares;
    for (const Kernel kernel : options.kernels) {
        for (const Start start : starts) {
            shares.push_back(share_untrained(kernel, start, options, pantry));
        }
    }
    double log_sum = 0;
    for (const double share : shares) {
        log_sum += std::log(share);
    }
    const double mean = std::exp(log_sum / static_cast<double>(shares.size()));
    const double worst = std::ranges::min(shares);
    std::printf("geometric mean %.3f (0.80: %s), worst %.3f (%s)\n", mean, verdict(0.8, mean), worst,
                verdict(0.8, worst));
}
