#include "report/machine.hpp"

#include <sstream>

#include "perfmodel/roofline.hpp"
#include "report/axes.hpp"
#include "support/quantities.hpp"

namespace tutti::tool::report {
namespace {

constexpr double giga = 1e9;

/// The runtime's own roofline is asked, with a demand too large for any cache.
RoofChart::Roof roof_of(const runtime::Roofline& roofline, std::string name, bool is_single, int threads) {
    constexpr double amount = 1e18;
    const runtime::Roof roof = roofline.roof({amount, amount, is_single}, threads);
    return {std::move(name), amount / roof.arithmetic / giga, amount / roof.memory / giga};
}

std::vector<RoofChart::Roof> roofs_of(const runtime::Roofline& roofline, const runtime::Numbers& numbers,
                                      bool is_host) {
    const double measured = numbers("measured_threads") > 0 ? numbers("measured_threads") : numbers("cores");
    const int threads = is_host ? static_cast<int>(std::clamp(measured, 1.0, 1e6)) : 1;
    std::vector<RoofChart::Roof> roofs = {roof_of(roofline, "float", true, threads)};
    if (numbers("double_gflop_s") > 0) {
        roofs.push_back(roof_of(roofline, "double", false, threads));
    }
    if (threads > 1 && numbers("core_double_gflop_s") > 0) {
        roofs.push_back(roof_of(roofline, "double, one core", false, 1));
    }
    return roofs;
}

std::optional<RoofChart::Reached> reached_by(const Table& table, const Column& column,
                                             const runtime::Roofline& roofline) {
    std::optional<RoofChart::Reached> reached;
    std::pair<double, double> best = {0, 0};
    for (const auto& [threads, model] : column.by_threads) {
        for (const runtime::Cell& cell : model.cells()) {
            const runtime::Demand& demand = cell.demand;
            const std::pair rank(demand.flops, -cell.typical);
            if (cell.warmth == runtime::Warmth::warm && demand.bytes > 0 && rank > best) {
                best = rank;
                reached = {table.subject().interface,
                           column.name,
                           place_text(table, cell.at, {}),
                           threads,
                           demand.flops / demand.bytes,
                           demand.flops / cell.typical / giga,
                           roofline.roof(demand, threads).seconds() / cell.typical};
            }
        }
    }
    return reached;
}

/// From a label such as "1.25 MiB"; or zero.
double bytes_in(const std::string& label) {
    const Words units(runtime::byte_units.begin(), runtime::byte_units.end());
    double amount = 0;
    std::string unit;
    std::istringstream(label) >> amount >> unit;
    return contains(units, unit) ? amount * std::pow(1024, std::ranges::find(units, unit) - units.begin())
                                 : 0;
}

}  // namespace

std::vector<RoofChart> roof_charts_of(Learnt& learnt, const runtime::Description& platform) {
    Words devices = {"host"};
    for (const runtime::Device& device : platform.devices) {
        add_once(devices, device.title());
    }
    std::vector<RoofChart> charts;
    for (const std::string& device : devices) {
        const std::optional<runtime::Roofline> roofline = runtime::Roofline::of(platform, device);
        if (!roofline) {
            continue;
        }
        RoofChart chart = {device, roofs_of(*roofline, platform.unit(device)->numbers, device == "host"), {}};
        for (auto& entry : learnt.components) {
            std::vector<Comparison>& comparisons = entry.second.comparisons;
            for (Comparison& fullest : std::span(comparisons).first(comparisons.empty() ? 0 : 1)) {
                for (const Column& column : fullest.table.columns()) {
                    const auto reached = reached_by(fullest.table, column, *roofline);
                    if (reached && column.device == device) {
                        chart.reached.push_back(*reached);
                    }
                }
            }
        }
        charts.push_back(std::move(chart));
    }
    return charts;
}

std::vector<Latency> latencies_of(const runtime::Cpu& cpu) {
    const auto table = std::ranges::find(cpu.tables, "load_latency", &runtime::Table::name);
    if (table == cpu.tables.end() || table->columns.empty()) {
        return {};
    }
    std::vector<Latency> latencies;
    for (const runtime::Table::Row& row : table->rows) {
        const Latency latency = {bytes_in(row.label),
                                 row.figures[0].value_or(runtime::Figure()).median / giga};
        if (latency.bytes > 0 && latency.seconds > 0) {
            latencies.push_back(latency);
        }
    }
    return latencies;
}

}  // namespace tutti::tool::report
