#include "probe/program/survey.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <limits>

#include "probe/cpu/cpu.hpp"
#include "probe/description_file.hpp"
#include "probe/device/devices.hpp"
#include "probe/inventory.hpp"
#include "probe/program/apart.hpp"
#include "probe/program/printing.hpp"
#include "support/clock.hpp"
#include "support/notice.hpp"

namespace tutti::runtime {
namespace {

/// With the processes' ends and the saving, that makes 15 s at most.
constexpr Seconds time_for_quick_probe = 14;
/// A slow part leaves this much of it for each of those that follow.
constexpr Seconds time_kept_for_a_part = 2.5;
constexpr Seconds longest_quick_listing = 4;
constexpr Seconds longest_listing = 60;
constexpr Seconds longest_benchmark = 600;
constexpr Seconds never = std::numeric_limits<Seconds>::infinity();

struct Part {
    std::string title;
    Unit* unit = nullptr;
    std::vector<Benchmark> benchmarks;
};

bool allows(const std::vector<std::string>& names, const std::string& name) {
    return names.empty() || std::ranges::find(names, name) != names.end();
}

/// A description also serves as the message that carries a unit from a child.
std::string message_of(const Unit& unit, std::vector<Device> devices = {}) {
    Description message;
    static_cast<Unit&>(message.cpu) = unit;
    message.devices = std::move(devices);
    return render(message);
}

void list_devices(const std::string& kind, const Request& request, Survey& survey) {
    const auto work = [&](const Send& send) {
        DeviceList list = kind == "cuda" ? list_cuda_devices() : list_opencl_devices();
        send(message_of({.name = {}, .numbers = {}, .tables = {}, .faults = {list.why_none}},
                        std::move(list.devices)));
    };
    Description found;
    const std::optional<std::string> fault =
        run_apart(work, [&](const std::string& message) { found = parse_description(message); },
                  {never, request.depth == Depth::quick ? longest_quick_listing : longest_listing});
    const std::string name = kind == "cuda" ? "CUDA" : "OpenCL";
    if (fault) {
        survey.unlisted_kinds.push_back(kind);
        notice(fmt::format("{}'s driver did not list its devices: {}", name, *fault));
    } else if (found.devices.empty() && allows(request.kinds, kind)) {
        notice(fmt::format("there is no {} device: {}", name, found.cpu.faults.at(0)));
    }
    std::ranges::move(found.devices, std::back_inserter(survey.description.devices));
}

/// A quick probe measures the first of like devices for all of them.
std::vector<Part> parts_of(Description& description, const Request& request) {
    std::vector<Part> parts;
    const auto add = [&](const std::string& kind, std::string title, Unit& unit,
                         std::vector<Benchmark> benchmarks) {
        std::erase_if(benchmarks, [&](const Benchmark& one) {
            return !allows(request.groups, one.group) || (request.depth == Depth::quick && !one.is_essential);
        });
        if (allows(request.kinds, kind) && !benchmarks.empty()) {
            parts.push_back({std::move(title), &unit, std::move(benchmarks)});
        }
    };
    add("cpu", "cpu", description.cpu, cpu_benchmarks(request.depth));
    std::map<std::string, int> counts;
    for (Device& device : description.devices) {
        const int number = counts[device.kind]++;
        if (request.depth == Depth::full || description.unit(device.title()) == &device) {
            add(device.kind, fmt::format("{} {}", device.kind, number), device,
                device.kind == "cuda" ? cuda_benchmarks(number, request.depth)
                                      : opencl_benchmarks(number, request.depth));
        }
    }
    return parts;
}

Unit outcome_of(const Benchmark& benchmark) {
    Unit outcome;
    Findings findings;
    findings.table.group = benchmark.group;
    findings.table.name = benchmark.name;
    findings.table.title = benchmark.title;
    try {
        benchmark.measure(findings);
        outcome.numbers.insert(findings.rates.begin(), findings.rates.end());
        outcome.tables.push_back(std::move(findings.table));
    } catch (const std::exception& fault) {
        outcome.faults.emplace_back(fault.what());
    }
    return outcome;
}

class Progress {
public:
    Progress(const std::vector<Part>& parts, const Request& request)
        : is_shown_(request.depth == Depth::full || isatty(STDERR_FILENO) != 0) {
        for (const Part& part : parts) {
            total_ += part.benchmarks.size();
        }
    }

    void begin(const Part& part, std::size_t index) const {
        if (is_shown_ && index < part.benchmarks.size()) {
            fmt::print(stderr, "[{}/{}] {}: {}\n", before_ + index + 1, total_, part.title,
                       part.benchmarks[index].title);
        }
    }
    void end(const Part& part) { before_ += part.benchmarks.size(); }

private:
    bool is_shown_;
    std::size_t total_ = 0;
    std::size_t before_ = 0;
};

void measure(const Part& part, const Request& request, const Progress& progress, Seconds until) {
    std::size_t done = 0;
    const auto add = [&](const Unit& outcome) {
        const std::size_t faults = part.unit->faults.size();
        absorb(*part.unit, outcome);
        if (part.unit->faults.size() > faults) {
            notice(fmt::format("{}: '{}' is not measured: {}", part.title,
                               part.benchmarks[std::min(done, part.benchmarks.size() - 1)].title,
                               outcome.faults[0]));
        }
        if (request.prints_tables && !outcome.tables.empty()) {
            print_table(outcome.tables[0]);
        }
    };
    const auto work = [&](const Send& send) {
        for (const Benchmark& benchmark : part.benchmarks) {
            send(message_of(outcome_of(benchmark)));
        }
    };
    const auto receive = [&](const std::string& message) {
        add(parse_description(message).cpu);
        progress.begin(part, ++done);
    };
    if (request.prints_tables) {
        print_heading(part.title, *part.unit);
    }
    progress.begin(part, 0);
    if (const std::optional<std::string> fault = run_apart(work, receive, {until, longest_benchmark})) {
        const bool ran_out = now() >= until - millisecond;
        add({{}, {}, {}, {*fault + (ran_out ? "; --full and --only have no such limit" : "")}});
    }
}

/// Moves a rate such as "l2_latency_ns" to the cache that it is about.
void sort_out_caches(Cpu& cpu) {
    for (Numbers& cache : cpu.caches) {
        const std::string prefix = fmt::format("l{}_", cache("level"));
        for (auto at = cpu.numbers.lower_bound(prefix);
             at != cpu.numbers.end() && at->first.starts_with(prefix); at = cpu.numbers.erase(at)) {
            cache[at->first.substr(prefix.size())] = at->second;
        }
    }
}

}  // namespace

Survey survey_machine(const Request& request) {
    const Seconds until = request.depth == Depth::quick ? now() + time_for_quick_probe : never;
    Survey survey = {describe_host(), 0, {}};
    Description& description = survey.description;
    description.libraries = installed_libraries();
    list_devices("cuda", request, survey);
    list_devices("opencl", request, survey);

    const std::vector<Part> parts = parts_of(description, request);
    Progress progress(parts, request);
    for (const Part& part : parts) {
        const auto later_parts = static_cast<double>(&parts.back() - &part);
        measure(part, request, progress,
                request.depth == Depth::full ? never
                                             : std::max(until - later_parts * time_kept_for_a_part,
                                                        now() + (until - now()) / (later_parts + 1)));
        progress.end(part);
        survey.tables += part.unit->tables.size();
    }
    sort_out_caches(description.cpu);
    for (Device& device : description.devices) {
        if (request.depth == Depth::quick) {
            const Numbers first = description.unit(device.title())->numbers;
            device.numbers.insert(first.begin(), first.end());
        }
    }
    return survey;
}

}  // namespace tutti::runtime
