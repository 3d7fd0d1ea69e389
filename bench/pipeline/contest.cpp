#include "contest.hpp"

#include <cstdio>
#include <set>

#include "../common/timing.hpp"
#include "report.hpp"
#include "starpu_side.hpp"
#include "tutti_side.hpp"

namespace {

class Contest {
public:
    Contest(const Workload& workload, const Rules& rules, bool has_gpu)
        : workload_(workload), rules_(rules), has_gpu_(has_gpu), baseline_(workload, has_gpu) {}

    bool hold() {
        double spent = 0;
        for (int round = 1; round <= rules_.rounds && (round == 1 || spent < rules_.seconds); ++round) {
            std::printf("\nRound %d\n", round);
            for (const std::string& contender : rules_.contenders) {
                if (contender == "gpu" && !has_gpu_) {
                    std::printf("  gpu    skipped: there is no GPU\n");
                } else if (!failed_.contains(contender) && (round == 1 || spent < rules_.seconds)) {
                    spent += seconds_of([&] { guard(contender, [&] { give_turn(contender); }); });
                }
            }
            std::printf("After %.0f s\n", spent);
            print_ratios(records_);
            if (!failed_.contains("measuring")) {
                guard("measuring", [&] { report_times(round == 1); });
            }
        }
        return failed_.empty();
    }

private:
    void guard(const std::string& name, const std::function<void()>& action) {
        try {
            action();
        } catch (const std::exception& error) {
            complain(name + ": " + error.what());
            failed_.insert(name);
            records_.erase(name);
        }
    }

    void give_turn(const std::string& contender) {
        Record& record = records_[contender];
        if (contender == "dmda") {
            baseline_.take_turn(record);
        } else {
            use_strategy(contender == "gpu" || contender == "cores" ? "auto" : contender);
            if (!slots_) {
                prepare_slots();
            }
            const auto turn = [&] { take_turn(workload_, *slots_, record); };
            if (contender == "gpu") {
                on_gpu_alone(workload_.graph.calls, turn);
            } else if (contender == "cores") {
                on_cores_alone(turn);
            } else {
                turn();
            }
        }
        print_record(contender, record, workload_);
    }

    void prepare_slots() {
        slots_ = make_tutti_slots(workload_);
        if (has_gpu_) {
            pin_tutti_slots(workload_, *slots_);
        }
        // So that the first contender does not pay alone for what Tutti has yet to learn.
        workload_.run(*slots_, workload_.tiles);
    }

    void report_times(bool is_first) {
        if (is_first) {
            print_times(baseline_.times(), workload_.graph);
        }
        if (!rules_.graph_path.empty()) {
            write_graph(rules_.graph_path, workload_, baseline_.times(), records_);
        }
    }

    const Workload& workload_;
    const Rules& rules_;
    bool has_gpu_;
    Baseline baseline_;
    std::unique_ptr<CountingSlots> slots_;
    Records records_;
    std::set<std::string> failed_;
};

}  // namespace

bool hold_contest(const Workload& workload, const Rules& rules) {
    use_strategy("auto");
    return Contest(workload, rules, tutti_has_gpu()).hold();
}

void time_on_ranks(const Workload& workload, const pathology::Ranks& ranks, int runs) {
    const std::unique_ptr<Slots> slots = make_tutti_slots(workload);
    workload.run(*slots, workload.tiles_to_warm_up());
    std::vector<double> seconds(runs);
    for (double& one : seconds) {
        ranks.worst(0);  // so that all start together
        one = workload.run(*slots, workload.tiles, std::bind_front(&pathology::Ranks::deal, &ranks));
    }
    if (ranks.own() == 0) {
        std::printf("  ranks %d %7.3f s %7.1f tiles/s  (%d runs, %.3f to %.3f)\n", ranks.count(),
                    median(seconds), workload.tiles / median(seconds), runs, std::ranges::min(seconds),
                    std::ranges::max(seconds));
    }
}

void complain(const std::string& cause) {
    std::fprintf(stderr, "pipeline-bench: error: %s\n", cause.c_str());
}
