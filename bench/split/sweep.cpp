#include "sweep.hpp"

#include <array>

#include "../common/timing.hpp"

namespace {

constexpr std::array coarse_shares = {0.0, 1.0 / 256, 1.0 / 64, 1.0 / 16, 0.125, 0.25,     0.375,
                                      0.5, 0.625,     0.75,     0.875,    0.95,  63.0 / 64};
constexpr int coarse_chunks = 4;
constexpr int halvings = 3;

Cut with_share(Cut cut, double share) {
    cut.host_share = share;
    return cut;
}

class Sweeper {
public:
    Sweeper(const Workload& workload, const Singles& singles, double seconds)
        : job_(*workload.job),
          singles_(singles),
          turn_seconds_(seconds / 500),
          best_seconds_(std::min(singles.host[0].seconds, singles.device[0].seconds)) {}

    /// Starts from the share that would balance even work, so that a slow series loses only its unlikely
    /// ends.
    void time_coarsely(const Cut& series, double seconds) {
        const double host_seconds = singles_.host[0].seconds;
        const double balance = singles_.device[0].seconds / (singles_.device[0].seconds + host_seconds);
        auto shares = coarse_shares;
        std::ranges::sort(shares, {}, [&](double share) { return std::abs(share - balance); });
        double spent = seconds_of([&] { time(with_share(series, shares[0])); });
        if (series.order == tutti::Order::as_given) {
            time(with_share(series, 0));
        }
        for (const double share : shares) {
            const bool host_part_loses = share * host_seconds > 2 * best_seconds_;
            if (spent <= seconds && !host_part_loses) {
                spent += seconds_of([&] { time(with_share(series, share)); });
            }
        }
    }

    /// Times the shares half-way from the best cut to its neighbours.
    void refine() {
        const Cut best = ranked(sweep_).front();
        double below = 0;
        double above = 1;
        for (const auto& [cut, seconds] : sweep_) {
            if (with_share(cut, best.host_share) == best) {
                below = cut.host_share < best.host_share ? std::max(below, cut.host_share) : below;
                above = cut.host_share > best.host_share ? std::min(above, cut.host_share) : above;
            }
        }
        time(with_share(best, (below + best.host_share) / 2));
        time(with_share(best, (above + best.host_share) / 2));
    }

    void vary_device_part() {
        Cut cut = ranked(sweep_).front();
        for (const int chunks : {1, 2, 4, 8, 16}) {
            cut.chunks = chunks;
            time(cut);
        }
        cut = ranked(sweep_).front();
        for (const Single& single : singles_.device) {
            cut.device_variant = single.variant;
            time(cut);
        }
    }

    const Sweep& sweep() const { return sweep_; }

private:
    void time(const Cut& cut) {
        if (!sweep_.contains(cut)) {
            sweep_[cut] = time_turn(job_, cut.split(), turn_seconds_, 3, 1.3 * best_seconds_);
            best_seconds_ = std::min(best_seconds_, sweep_[cut]);
        }
    }

    Job& job_;
    const Singles& singles_;
    double turn_seconds_;
    double best_seconds_;
    Sweep sweep_;
};

}  // namespace

Sweep sweep_cuts(const Workload& workload, const Singles& singles, double seconds) {
    std::vector<Cut> all_series;
    for (const tutti::Order order : {tutti::Order::as_given, tutti::Order::by_cost}) {
        for (const int chunks : {1, coarse_chunks}) {
            if (order == tutti::Order::as_given || workload.is_uneven) {
                all_series.push_back({singles.host[0].variant, singles.device[0].variant, order, chunks});
            }
        }
    }
    Sweeper sweeper(workload, singles, seconds);
    double coarse_seconds = 0.6 * seconds;
    auto series_left = static_cast<double>(all_series.size());
    for (const Cut& series : all_series) {
        coarse_seconds -= seconds_of([&] { sweeper.time_coarsely(series, coarse_seconds / series_left--); });
    }
    sweeper.refine();
    sweeper.vary_device_part();
    for (int halving = 1; halving < halvings; ++halving) {
        sweeper.refine();
    }
    return sweeper.sweep();
}

std::vector<Cut> ranked(const Sweep& sweep) {
    std::vector<Cut> cuts;
    for (const auto& [cut, seconds] : sweep) {
        cuts.push_back(cut);
    }
    std::ranges::sort(cuts, {}, [&](const Cut& cut) { return sweep.at(cut); });
    return cuts;
}
