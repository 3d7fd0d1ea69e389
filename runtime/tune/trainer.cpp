// The main function of a training program.
#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <cmath>

#include "call/lifecycle.hpp"
#include "support/notice.hpp"
#include "tune/link_trials.hpp"
#include "tune/rehearsal.hpp"
#include "tutti/runtime.h"

namespace tutti::runtime {
namespace {

constexpr Seconds default_budget_per_interface = 30;
constexpr Seconds save_every = 10;

/// One line that is rewritten on a terminal, and repeated now and then in a log.
class Progress {
public:
    Progress(Seconds start, Seconds budget) : start_(start), budget_(budget) {}
    ~Progress() { clear(); }
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void show(const std::string& what) {
        if (now() < shown_at_ + (is_terminal_ ? 0.1 : std::max(2.0, budget_ / 10))) {
            return;
        }
        shown_at_ = now();
        const double percent = std::min(100.0, 100 * (shown_at_ - start_) / budget_);
        clear();
        fmt::print(stderr, "[{:3.0f}%] training {}{}", percent, what, is_terminal_ ? "" : "\n");
    }

    void clear() const { std::fputs(is_terminal_ ? "\r\033[K" : "", stderr); }

private:
    Seconds start_;
    Seconds budget_;
    Seconds shown_at_ = -Monitor::for_ever;
    bool is_terminal_ = isatty(STDERR_FILENO) != 0;
};

std::string describe(const tutti_training& plan, const std::vector<double>& values) {
    std::string text = title_of(*plan.interface);
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
        text += fmt::format(" {}={:.10g}", plan.ranges[axis].parameter, values[axis]);
    }
    return text;
}

void save() {
    const Visit visit;
    if (!visit.engine->save_models()) {
        throw Error("the models cannot be stored in " + visit.engine->store.folder().string());
    }
}

/// Says whether all went well.
bool train(const tutti_training& plan, Seconds deadline, Progress& progress) {
    const Seconds start = now();
    Planner planner({plan.ranges, plan.range_count});
    Rehearsal rehearsal(plan);
    Seconds saved_at = start;
    int points = 0;
    while (const std::optional<std::vector<double>> values = planner.next(deadline - now())) {
        progress.show(describe(plan, *values));
        const Finding finding = rehearsal.measure(*values, deadline);
        planner.report(*values, finding);
        points += finding.winners ? 1 : 0;
        if (now() > saved_at + save_every) {
            save();
            saved_at = now();
        }
    }
    save();
    progress.clear();
    for (const auto& [variant, fault] : rehearsal.faults) {
        print_error(fault);
    }
    if (points == 0) {
        print_error(fmt::format("{}: no point in its ranges could be measured{}", title_of(*plan.interface),
                                rehearsal.refusal.empty() ? "" : "\n" + rehearsal.refusal));
        return false;
    }
    std::vector<std::string> wins;
    wins.reserve(rehearsal.wins.size());
    for (const auto& [variant, count] : rehearsal.wins) {
        wins.push_back(fmt::format("{} at {}", variant, count));
    }
    fmt::print("{}: {} point{} in {:.1f} s; fastest: {}\n", title_of(*plan.interface), points,
               points == 1 ? "" : "s", now() - start, fmt::join(wins, ", "));
    std::fflush(stdout);
    return rehearsal.faults.empty();
}

std::vector<tutti_training> trainable(std::span<const tutti_training> plans) {
    std::vector<tutti_training> found;
    for (const tutti_training& plan : plans) {
        tutti_register(plan.interface);
        if (plan.rehearse == nullptr) {
            notice(fmt::format("{} is not trained: {}", title_of(*plan.interface), plan.obstacle));
        } else if (variants(title_of(*plan.interface)).empty()) {
            notice(fmt::format("{} is not trained: none of its variants can run here",
                               title_of(*plan.interface)));
        } else {
            found.push_back(plan);
        }
    }
    if (found.empty()) {
        throw Error("there is nothing to train");
    }
    return found;
}

int train_all(std::span<const tutti_training> all, std::optional<Seconds> asked) {
    if (!Settings::from_environment().learn) {
        throw Error("TUTTI_LEARN is off, so training would change nothing; unset it");
    }
    const Seconds start = now();
    const std::vector<tutti_training> plans = trainable(all);
    const Seconds budget = asked.value_or(default_budget_per_interface * static_cast<double>(plans.size()));
    Progress progress(start, budget);
    progress.show("tasks and copies");
    train_links(now() + std::min(budget / 8, 4.0));
    bool succeeded = true;
    for (std::size_t index = 0; index < plans.size(); ++index) {
        const Seconds share = (start + budget - now()) / static_cast<double>(plans.size() - index);
        succeeded = train(plans[index], now() + share, progress) && succeeded;
    }
    fmt::print("models are in {}\n", Visit().engine->store.folder().string());
    return succeeded ? 0 : 1;
}

std::optional<Seconds> parse_seconds(std::string_view text) {
    Seconds seconds = 0;
    const auto [stop, fault] = std::from_chars(text.begin(), text.end(), seconds);
    const bool is_valid = fault == std::errc() && stop == text.end() && seconds > 0 && std::isfinite(seconds);
    return is_valid ? std::optional(seconds) : std::nullopt;
}

}  // namespace
}  // namespace tutti::runtime

int tutti_train(int argc, char** argv, const tutti_training* plans, size_t plan_count) {
    using namespace tutti::runtime;
    const bool has_budget = argc == 3 && std::string_view(argv[1]) == "--budget";
    const std::optional<Seconds> budget = has_budget ? parse_seconds(argv[2]) : std::nullopt;
    if (argc > 1 && !budget) {
        fmt::print(stderr, "usage: {} [--budget SECONDS]\nSECONDS is a positive number.\n", argv[0]);
        return 2;
    }
    try {
        return train_all({plans, plan_count}, budget);
    } catch (const std::exception& fault) {
        print_error(fault.what());
        return 1;
    }
}
