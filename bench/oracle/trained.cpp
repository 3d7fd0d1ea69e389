// How close a choice that learns nothing comes to an oracle that always knows the fastest variant.
#include <cstdio>
#include <filesystem>

#include "../common/tally.hpp"
#include "../common/timing.hpp"
#include "contest.hpp"
#include "parts.hpp"

namespace {

void print_shares(const std::string& title, const Tally& shares) {
    std::printf("  %-28s %5d %6.3f %7.3f %6.2f  %s\n", title.c_str(), shares.cases(), shares.mean(),
                shares.mean(1), shares.worst(), shares.worst_case().c_str());
}

/// What the choice alone is worth: the chosen variant's own forced time stands for Tutti's.
double share_of_choice(const Outcome& outcome, const std::string& chosen, double otherwise) {
    const auto found = outcome.seconds.find(chosen);
    return outcome.seconds.at(outcome.fastest) / (found != outcome.seconds.end() ? found->second : otherwise);
}

void print_row(const std::string& name, const std::vector<std::string>& variants, const Outcome& outcome) {
    std::printf("%-28s%10s", name.c_str(), duration_text(outcome.seconds.at(unforced)).c_str());
    for (const std::string& variant : variants) {
        const auto found = outcome.seconds.find(variant);
        std::printf("%10s",
                    found != outcome.seconds.end() ? duration_text(found->second).c_str() : "dropped");
    }
    std::printf("  %5.2f  %s\n", outcome.share, short_name(outcome.chosen).c_str());
}

bool was_trained_for(const std::filesystem::path& home, Kernel kernel) {
    return std::ranges::any_of(std::filesystem::directory_iterator(home / "models"),
                               [&](const auto& machine) { return exists(machine.path() / name_of(kernel)); });
}

class Contests {
public:
    explicit Contests(const Options& options) : options_(options) {}

    void bench(Kernel kernel, const std::vector<PlainProblem>& problems) {
        for (const Start start : possible_starts()) {
            const std::vector<Outcome> outcomes = run_table(kernel, problems, start);
            if (start == Start::host && !options_.other_homes.empty()) {
                ask_other_homes(kernel, problems, outcomes);
            }
        }
    }

    void print_first_verdicts() const {
        std::puts("  0.80 as a geometric mean, from both starts:");
        for (const auto& [name, shares] : by_kernel_) {
            std::printf("    %-10s %6.3f  %s\n", name.c_str(), shares.mean(), verdict(0.80, shares.mean()));
        }
    }

    void print_summary() const {
        std::printf("\nShare of the oracle's speed\n  %-28s %5s %6s %7s %6s\n", "", "cases", "mean", "capped",
                    "worst");
        for (const auto& [title, shares] : by_table_) {
            print_shares(title, shares);
        }
        print_shares("all", all_);
        print_shares("all, by the choice alone", choices_);
    }

    void print_trained_verdicts() const {
        std::printf("  0.98 as a geometric mean: %s; 0.85 at worst: %s\n", verdict(0.98, all_.mean()),
                    verdict(0.85, all_.worst()));
        std::puts(by_home_.empty() ? "" : "\nOther stores, by the choice alone, from the host");
        for (const auto& [title, shares] : by_home_) {
            print_shares(title, shares);
        }
    }

private:
    std::vector<Outcome> run_table(Kernel kernel, const std::vector<PlainProblem>& problems, Start start) {
        const std::string title = name_of(kernel) + " from the " + name_of(start);
        Field field(kernel);
        const std::vector<std::string> variants = field.variants();
        std::printf("\n%-28s%10s", title.c_str(), unforced.c_str());
        for (const std::string& variant : variants) {
            std::printf("%10s", short_name(variant).c_str());
            // Libraries load, and kernels compile, at a variant's first call.
            Run(problems.front(), start).seconds(variant);
        }
        std::puts("  share  chosen");
        std::vector<Outcome> outcomes;
        for (const PlainProblem& problem : problems) {
            Run run(problem, start);
            const Outcome& outcome = outcomes.emplace_back(
                hold_contest(run, field.variants(), start == Start::host, options_.case_seconds));
            print_row(problem.name, variants, outcome);
            field.note(outcome.seconds);
            by_table_[title].add(outcome.share, problem.name);
            by_kernel_[name_of(kernel)].add(outcome.share);
            all_.add(outcome.share, title + ", " + problem.name);
            choices_.add(share_of_choice(outcome, outcome.chosen, outcome.seconds.at(unforced)),
                         title + ", " + problem.name);
        }
        return outcomes;
    }

    void ask_other_homes(Kernel kernel, const std::vector<PlainProblem>& problems,
                         const std::vector<Outcome>& outcomes) {
        for (const std::filesystem::path home : options_.other_homes) {
            if (!was_trained_for(home, kernel)) {
                continue;
            }
            restart(home, false);
            for (std::size_t index = 0; index < problems.size(); ++index) {
                tutti::reset_stats();
                const double seconds = Run(problems[index], Start::host).seconds(unforced);
                const double share = share_of_choice(outcomes[index], chosen_variant(kernel), seconds);
                by_home_[home.filename()].add(share, name_of(kernel) + ", " + problems[index].name);
            }
        }
        restart(options_.home, false);
    }

    const Options& options_;
    std::map<std::string, Tally> by_table_;
    std::map<std::string, Tally> by_kernel_;
    std::map<std::string, Tally> by_home_;
    Tally all_;
    Tally choices_;
};

Contests hold_contests(const Options& options, Pantry& pantry) {
    restart(options.home, false);
    Contests contests(options);
    for (const Kernel kernel : options.kernels) {
        contests.bench(kernel,
                       pantry.problems(draw_shapes(kernel, options.cases, options.most_bytes, options.seed)));
    }
    contests.print_summary();
    return contests;
}

}  // namespace

void bench_trained(const Options& options, Pantry& pantry) {
    hold_contests(options, pantry).print_trained_verdicts();
}

void bench_first_calls(const Options& options, Pantry& pantry) {
    if (std::filesystem::exists(options.home + "/models")) {
        throw std::runtime_error("'" + options.home + "' holds models, so no call there is a first one");
    }
    hold_contests(options, pantry).print_first_verdicts();
}
