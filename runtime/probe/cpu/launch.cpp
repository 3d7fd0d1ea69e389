// What an OpenMP variant pays before it has done any work.
#include <omp.h>

#include <algorithm>

#include "probe/cpu/benchmarks.hpp"
#include "support/clock.hpp"

namespace tutti::runtime::cpu {
namespace {

/// Pins OpenMP's threads while it lives. Then it ends them, or they would spin under later benchmarks.
class OpenMpTeam {
public:
    OpenMpTeam(const Processors& processors, std::size_t threads) : pins_(threads) {
        omp_set_dynamic(0);
#pragma omp parallel num_threads(wanted())
        {
            pins_[member()].emplace(processors, processors.threads()[member()]);
        }
    }
    OpenMpTeam(const OpenMpTeam&) = delete;
    OpenMpTeam& operator=(const OpenMpTeam&) = delete;
    ~OpenMpTeam() {
#pragma omp parallel num_threads(wanted())
        {
            pins_[member()].reset();
        }
        omp_pause_resource_all(omp_pause_soft);
        omp_set_dynamic(was_dynamic_);
    }

    /// OMP_THREAD_LIMIT may leave fewer than were asked for.
    std::size_t size() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(pins_, [](const auto& pin) { return pin.has_value(); }));
    }

    Seconds time_launches(std::size_t launches) const {
        std::vector<Apart<std::size_t>> visits(size());
        const Seconds start = now();
        for (std::size_t launch = 0; launch < launches; ++launch) {
#pragma omp parallel num_threads(wanted())
            {
                ++visits[member()].value;
            }
        }
        const Seconds took = now() - start;
        check_result(std::ranges::all_of(visits, [&](const auto& count) { return count.value == launches; }),
                     "launch");
        return took;
    }

private:
    int wanted() const { return static_cast<int>(pins_.size()); }
    static std::size_t member() { return static_cast<std::size_t>(omp_get_thread_num()); }

    int was_dynamic_ = omp_get_dynamic();
    std::vector<std::optional<Processors::Pin>> pins_;
};

}  // namespace

void measure_team_launch(Workbench& bench, Findings& findings) {
    Table& table = findings.table;
    table.unit = "µs";
    table.columns = {"warm team"};
    const std::size_t cores = bench.processors().cores();
    if (cores == 1) {
        table.note = "The process may use only one core, so no other core is woken.";
    }
    for (const std::size_t threads : bench.is_full() ? bench.thread_counts() : std::vector{cores}) {
        const OpenMpTeam team(bench.processors(), threads);
        const Figure launch_us =
            scaled(time_once([&](std::size_t launches) { return team.time_launches(launches); },
                             {0.5 * millisecond, 25}),
                   1 / microsecond);
        table.rows.push_back({label_of_threads(team.size()), {launch_us}});
        if (threads == cores) {
            findings.rates["launch_us"] = launch_us.median;
        }
    }
}

}  // namespace tutti::runtime::cpu
