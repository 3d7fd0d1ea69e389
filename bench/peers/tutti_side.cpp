#include <cstdio>
#include <list>
#include <map>

#include "../../examples/ode/only_target.hpp"
#include "../common/timing.hpp"
#include "report.hpp"
#include "sides.hpp"

namespace {

struct TuttiSide {
    template <class T>
    using Array = tutti::Vector<T>;
    using Scalar = tutti::Scalar<double>;

    template <class T>
    static Array<T> hold(std::span<const T> values) {
        return Array<T>(values.begin(), values.end());
    }

    template <class T, class Edit>
    static void write(Array<T>& array, const Edit& edit) {
        const auto view = array.write();
        edit(std::span(view.data(), view.size()));
    }

    template <class T, class Look>
    static void read(const Array<T>& array, const Look& look) {
        const auto view = array.read();
        look(std::span(view.data(), view.size()));
    }

    template <class T>
    static void announce(const Array<T>& /*array*/) {}

    template <class T>
    static void move_to_gpu(Array<T>& array) {
        const tutti::OnlyVariant only("place_cuda");
        place(array.size() * sizeof(T), array);
    }

    static void forget(Array<double>& array) {
        ::forget(array.size() * sizeof(double), array);
        write(array, [](auto) {});
    }

    static void wait() { tutti::wait(); }
};

/// Empty for OpenCL, which cannot share a GPU with CUDA.
std::optional<Target> target_of(const std::string& variant) {
    static const std::map<std::string, Target> by_suffix = {
        {"cpu", Target::cpu},       {"loops", Target::cpu}, {"openblas", Target::cpu},
        {"openmp", Target::openmp}, {"cuda", Target::cuda}, {"cublas", Target::cuda},
        {"cusparse", Target::cuda}};
    const std::string suffix = variant.substr(variant.rfind('_') + 1);
    return suffix == "opencl" ? std::nullopt : std::optional(by_suffix.at(suffix));
}

/// One variant of each interface, all on one target.
struct Forcing {
    Target target;
    std::vector<std::string> variants = {};
    std::string choices = {};  ///< those of the variants that have a rival on the target
    double last_lag = std::numeric_limits<double>::infinity();
    bool is_dropped = false;
};

std::vector<std::string> interfaces_of(Workload workload) {
    if (workload == Workload::ode) {
        return {OnlyTarget::components.begin(), OnlyTarget::components.end()};
    }
    std::vector<std::string> names;
    for (const Kernel kernel : all_kernels) {
        if (workload == Workload::mixed || kernel == Kernel::spmv) {
            names.push_back(name_of(kernel));
        }
    }
    return names;
}

std::vector<Forcing> every_forcing(Workload workload) {
    std::vector<Forcing> forcings = {{Target::cpu}, {Target::openmp}, {Target::cuda}};
    for (const std::string& interface : interfaces_of(workload)) {
        std::vector<Forcing> longer;
        for (const Forcing& forcing : forcings) {
            std::vector<std::string> variants = tutti::variants(interface);
            std::erase_if(variants,
                          [&](const std::string& name) { return target_of(name) != forcing.target; });
            for (const std::string& variant : variants) {
                longer.push_back(forcing);
                longer.back().variants.push_back(variant);
                longer.back().choices += variants.size() > 1 ? variant : "";
            }
        }
        forcings = std::move(longer);
    }
    return forcings;
}

/// The share of the calls on each target, and the bytes moved.
std::string describe(const tutti::Stats& stats) {
    std::map<std::string, double> calls;
    double total = 0;
    for (const auto& [variant, count] : stats.calls) {
        const std::optional<Target> target = target_of(variant);
        calls[target ? target_names.at(static_cast<std::size_t>(*target)) : "opencl"] +=
            static_cast<double>(count);
        total += static_cast<double>(count);
    }
    std::string text;
    for (const auto& [target, count] : calls) {
        text += target + (calls.size() > 1 ? " " + percent(count / total) : "") + ", ";
    }
    return text + in_bytes(stats.bytes_uploaded) + " up " + in_bytes(stats.bytes_downloaded) + " down";
}

Timing time_unforced(Run& run, const Case& one) {
    tutti::reset_stats();
    const double seconds = seconds_of([&] { run.execute(one); });
    tutti::wait();
    return {seconds, describe(tutti::stats())};
}

Timing time_forced(Run& run, const Case& one, const Forcing& forcing) {
    const std::list<tutti::OnlyVariant> only(forcing.variants.begin(), forcing.variants.end());
    const double seconds = seconds_of([&] { run.execute(one); });
    tutti::wait();
    return {seconds, forcing.choices};
}

/// Larger sizes favour wider targets, so only a lag behind one of those will go on growing.
void drop_losers(const Case& one, const std::vector<Forcing*>& entered, std::span<const Timing> timings) {
    constexpr double plain_lag = 3;
    constexpr double plain_seconds = 0.01;
    for (std::size_t index = 0; index < entered.size(); ++index) {
        Forcing& forcing = *entered[index];
        const double seconds = timings[index].seconds;
        double lag = 0;
        for (std::size_t wider = static_cast<std::size_t>(forcing.target) + 1; wider < one.forced.size();
             ++wider) {
            if (const std::optional<Timing>& timing = one.forced[wider]) {
                lag = std::max(lag, seconds / timing->seconds);
            }
        }
        forcing.is_dropped = seconds > plain_seconds && lag > plain_lag && lag > forcing.last_lag;
        forcing.last_lag = lag;
    }
}

void time_case(const Job& job, Case& one, Run& run, std::vector<Forcing>& forcings,
               const Patience& patience) {
    std::vector<Contender> contenders;
    std::vector<Forcing*> entered;
    for (Forcing& forcing : forcings) {
        const auto target = static_cast<std::size_t>(forcing.target);
        if (forcing.is_dropped) {
            one.is_dropped[target] = true;
        } else {
            entered.push_back(&forcing);
            contenders.push_back({target_names[target], [&] { return time_forced(run, one, forcing); }});
        }
    }
    if (!job.is_heat) {
        contenders.push_back({"Tutti", [&] { return time_unforced(run, one); }, true});
    }
    const std::vector<Timing> timings =
        hold_contest(job, one, run, contenders, job.is_heat ? Patience{.least_rounds = 1} : patience);
    for (std::size_t index = 0; index < entered.size(); ++index) {
        std::optional<Timing>& best = one.forced[static_cast<std::size_t>(entered[index]->target)];
        if (!best || timings[index].seconds < best->seconds) {
            best = timings[index];
        }
    }
    drop_losers(one, entered, timings);
    if (!job.is_heat) {
        one.tutti = timings.back();
        print_row(stderr, job, one);
    }
}

/// A container's memory is pinned once it has crossed to a GPU a few times. The baseline's is pinned before
/// the clock starts, and so this is too.
void settle_memory(const Job& job, Run& run) {
    const std::vector<Forcing> forcings = every_forcing(job.workload);
    const auto on_gpu = std::ranges::find(forcings, Target::cuda, &Forcing::target);
    for (int round = 0; round < 3 && on_gpu != forcings.end(); ++round) {
        run.reset(Start::device);
        time_forced(run, job.cases.front(), *on_gpu);
    }
}

}  // namespace

bool tutti_has_gpu() {
    tutti::start();
    return OnlyTarget::runs_here("cuda");
}

void time_tutti(std::vector<Job>& jobs, const Patience& patience) {
    // A target drops out of each series of like cases by itself.
    std::map<std::pair<Workload, std::size_t>, std::vector<Forcing>> series;
    for (Job& job : jobs) {
        const std::unique_ptr<Run> run = make_run<TuttiSide>(job);
        settle_memory(job, *run);
        for (std::size_t index = 0; index < job.cases.size(); ++index) {
            auto& forcings =
                series.try_emplace({job.workload, index}, every_forcing(job.workload)).first->second;
            time_case(job, job.cases[index], *run, forcings, patience);
        }
    }
}
