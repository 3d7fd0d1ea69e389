#include "report/losers.hpp"

namespace tutti::tool::report {
namespace {

constexpr std::size_t least_points = 8;
constexpr double clear_lag = 1.1;

/// The worst that the best rival might take at that point.
Seconds rivals_time(Table& table, const Column& own, int own_threads, const runtime::Point& at) {
    Seconds best = runtime::endless;
    for (Column& rival : table.columns()) {
        if (&rival == &own || !rival.competes || rival.device != own.device) {
            continue;
        }
        for (auto& [threads, model] : rival.by_threads) {
            const runtime::Estimate estimate = model.predict(at);
            if (threads <= own_threads && !estimate.vague()) {
                best = std::min(best, estimate.at_worst());
            }
        }
    }
    return best;
}

}  // namespace

std::vector<Loser> losers_in(LearntComponent& component) {
    std::map<std::string, Loser> records;
    for (Comparison& comparison : component.comparisons) {
        for (const Column& column : comparison.table.columns()) {
            Loser& record =
                records.try_emplace(column.name, Loser{column.name, 0, runtime::endless}).first->second;
            for (const auto& [threads, model] : column.by_threads) {
                for (const runtime::Cell& cell : model.cells()) {
                    if (cell.warmth == runtime::Warmth::warm && record.least_lag > clear_lag) {
                        record.points += 1;
                        record.least_lag =
                            std::min(record.least_lag,
                                     cell.typical / rivals_time(comparison.table, column, threads, cell.at));
                    }
                }
            }
        }
    }
    std::vector<Loser> losers;
    for (const auto& [variant, record] : records) {
        if (record.points >= least_points && record.least_lag > clear_lag &&
            !component.faults.contains(variant)) {
            losers.push_back(record);
        }
    }
    return losers;
}

}  // namespace tutti::tool::report
