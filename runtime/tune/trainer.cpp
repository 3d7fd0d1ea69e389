// The main function of a training program.
#include <fmt/format.h>
#include <getopt.h>

#include <charconv>
#include <cmath>
#include <set>

#include "call/entrance.hpp"
#include "call/lifecycle.hpp"
#include "support/notice.hpp"
#include "tune/link_trials.hpp"
#include "tune/supervisor.hpp"
#include "tune/survey.hpp"
#include "tutti/runtime.h"

namespace tutti::runtime {
namespace {

constexpr const char* usage = R"(usage: {} [OPTIONS]
Times every variant over the declared ranges, and stores the models.
  --verify                         compare the variants' results instead
  --budget SECONDS                 time to spend; by default 30 for each interface, or 5 to verify it
  --time-limit SECONDS             a run that overstays by this much has hung (10)
  --only INTERFACE                 leave the others out; may be repeated
  --sampling adaptive|grid|random  how points are picked
  --in-process                     let a crash end this process, as a debugger needs
)";

struct Request {
    Terms terms;
    std::vector<std::string> only;
    Sampling sampling = Sampling::adaptive;
    bool in_process = false;
};

bool parse_seconds(std::string_view text, Seconds& seconds) {
    const auto [stop, fault] = std::from_chars(text.begin(), text.end(), seconds);
    return fault == std::errc() && stop == text.end() && seconds > 0 && std::isfinite(seconds);
}

bool parse_sampling(std::string_view text, Sampling& sampling) {
    sampling = text == "grid" ? Sampling::grid : text == "random" ? Sampling::random : Sampling::adaptive;
    return sampling != Sampling::adaptive || text == "adaptive";
}

std::optional<Request> parse_request(int argc, char** argv) {
    static constexpr std::array<option, 7> options = {{{"verify", no_argument, nullptr, 'v'},
                                                       {"budget", required_argument, nullptr, 'b'},
                                                       {"time-limit", required_argument, nullptr, 't'},
                                                       {"only", required_argument, nullptr, 'o'},
                                                       {"sampling", required_argument, nullptr, 's'},
                                                       {"in-process", no_argument, nullptr, 'i'},
                                                       {}}};
    Request request;
    optind = opterr = 0;
    for (int found = 0; (found = getopt_long(argc, argv, "", options.data(), nullptr)) != -1;) {
        request.terms.verifies = request.terms.verifies || found == 'v';
        request.in_process = request.in_process || found == 'i';
        if (found == 'o') {
            request.only.emplace_back(optarg);
        }
        if (found == '?' || (found == 'b' && !parse_seconds(optarg, request.terms.budget)) ||
            (found == 't' && !parse_seconds(optarg, request.terms.time_limit)) ||
            (found == 's' && !parse_sampling(optarg, request.sampling))) {
            return std::nullopt;
        }
    }
    return optind == argc ? std::optional(request) : std::nullopt;
}

std::vector<tutti_training> wanted(std::span<const tutti_training> plans, const Request& request) {
    const auto is_named = [](const tutti_training& plan, const std::string& name) {
        return name == plan.interface->name || name == title_of(*plan.interface);
    };
    for (const std::string& name : request.only) {
        if (std::ranges::none_of(plans, [&](const tutti_training& plan) { return is_named(plan, name); })) {
            throw Error("this program has no interface '" + name + "'");
        }
    }
    std::vector<tutti_training> found(plans.begin(), plans.end());
    std::erase_if(found, [&](const tutti_training& plan) {
        return !request.only.empty() && std::ranges::none_of(request.only, [&](const std::string& name) {
            return is_named(plan, name);
        });
    });
    return found;
}

std::vector<tutti_training> possible(std::vector<tutti_training> plans, const Examination& examination) {
    const char* done = examination.terms.verifies ? "verified" : "trained";
    for (const tutti_training& plan : plans) {
        tutti_register(plan.interface);
    }
    std::erase_if(plans, [&](const tutti_training& plan) {
        const std::string title = title_of(*plan.interface);
        const char* obstacle = plan.rehearse == nullptr  ? plan.obstacle
                               : variants(title).empty() ? "none of its variants can run here"
                                                         : nullptr;
        if (obstacle != nullptr && examination.earlier.empty()) {
            notice(fmt::format("{} is not {}: {}", title, done, obstacle));
        }
        return obstacle != nullptr;
    });
    if (plans.empty()) {
        throw Error(examination.terms.verifies ? "there is nothing to verify" : "there is nothing to train");
    }
    return plans;
}

/// Those that nothing says are sizes, but that may change a result or a time.
void note_unvaried_values(const tutti_training& plan) {
    std::set<std::string_view> names;
    for (const tutti_context_item& item : std::span(plan.interface->context, plan.interface->context_count)) {
        if (item.meaning != TUTTI_SIZE) {
            names.insert(item.name);
        }
    }
    for (const tutti_range& range : std::span(plan.ranges, plan.range_count)) {
        names.erase(range.parameter);
    }
    if (!names.empty() && plan.makes_operands == 0) {
        notice(fmt::format("{}: only one value of '{}' was tried, for want of a range",
                           title_of(*plan.interface), fmt::join(names, "', '")));
    }
}

int examine_all(std::span<const tutti_training> all, const Request& request) {
    Examination examination(request.terms);
    const bool verifies = examination.terms.verifies;
    std::vector<tutti_training> plans = possible(wanted(all, request), examination);
    const Seconds budget = examination.terms.budget_for(plans.size());
    std::erase_if(plans, [&](const tutti_training& plan) {
        return std::ranges::any_of(examination.earlier, [&](const Entry& entry) {
            return entry.kind == Entry::Kind::finished && entry.interface == title_of(*plan.interface);
        });
    });
    Progress progress(verifies ? "verifying" : "training", examination.began_at, budget);
    if (!verifies) {
        progress.show("tasks and copies");
        train_links(now() + std::min(budget / 8, 4.0));
        save_models();
    }
    bool succeeded = true;
    for (std::size_t index = 0; index < plans.size(); ++index) {
        const auto left = static_cast<double>(plans.size() - index);
        Seconds share = (examination.began_at + budget - now()) / left;
        share = examination.terms.budget > 0 ? share : std::min(share, examination.terms.budget_for(1));
        succeeded = survey(plans[index], examination, request.sampling, now() + share, progress) && succeeded;
        note_unvaried_values(plans[index]);
        examination.logbook.write({Entry::Kind::finished, title_of(*plans[index].interface)});
    }
    if (!verifies) {
        progress.clear();
        fmt::print("models are in {}\n", Visit().engine->store.folder().string());
    }
    return succeeded ? 0 : 1;
}

int run_trainer(int argc, char** argv, std::span<const tutti_training> plans) {
    const std::optional<Request> request = parse_request(argc, argv);
    if (!request) {
        const bool wants_help = argc == 2 && std::string_view(argv[1]) == "--help";
        fmt::print(wants_help ? stdout : stderr, usage, argv[0]);
        return wants_help ? 0 : 2;
    }
    const Settings settings = Settings::from_environment();
    if (!request->terms.verifies) {
        settings.require_learning();
    }
    if (request->in_process || settings.examination) {
        shadower = nullptr;
        return examine_all(plans, *request);
    }
    std::vector<std::string> command(argv, argv + argc);
    command[0] = std::filesystem::read_symlink("/proc/self/exe");
    return supervise(command, request->terms);
}

}  // namespace
}  // namespace tutti::runtime

int tutti_train(int argc, char** argv, const tutti_training* plans, size_t plan_count) {
    try {
        return tutti::runtime::run_trainer(argc, argv, {plans, plan_count});
    } catch (const std::exception& fault) {
        tutti::runtime::print_error(fault.what());
        return 1;
    }
}
