#include "report.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "../common/timing.hpp"

namespace {

using Json = nlohmann::ordered_json;

constexpr double most_of_rivals_time = 1.03;
constexpr double published_gain_over_fcfs = 1.29;

/// A constant is left out, since it crosses once and not for each tile.
Json names_of(std::span<const std::size_t> operands, const Graph& graph) {
    Json names = Json::array();
    for (const std::size_t operand : operands) {
        if (graph.data[operand].constant.empty()) {
            names.push_back(graph.data[operand].name);
        }
    }
    return names;
}

}  // namespace

void print_record(const std::string& contender, const Record& record, const Workload& workload) {
    const double seconds = median(record.seconds);
    const Usage& usage = record.usage;
    const double megabytes_a_tile = 1e-6 / workload.tiles / static_cast<double>(record.seconds.size());
    std::printf(
        "  %-6s %7.3f s %7.1f tiles/s  (%zu runs, %.3f to %.3f)  GPU: %3.0f%% of calls, %3.0f%% of bytes; "
        "MB a tile: %.1f up, %.1f down\n",
        contender.c_str(), seconds, workload.tiles / seconds, record.seconds.size(),
        std::ranges::min(record.seconds), std::ranges::max(record.seconds),
        100 * usage.gpu_calls / usage.calls, 100 * usage.gpu_bytes / usage.bytes,
        usage.bytes_uploaded * megabytes_a_tile, usage.bytes_downloaded * megabytes_a_tile);
}

void print_ratios(const Records& records) {
    if (!records.contains("auto")) {
        return;
    }
    const double own = median(records.at("auto").seconds);
    for (const auto& [contender, record] : records) {
        if (const double ratio = own / median(record.seconds); contender != "auto") {
            std::printf("  auto takes %.3f of the time of %s (%.2f %s)\n", ratio, contender.c_str(),
                        most_of_rivals_time, verdict(ratio, most_of_rivals_time));
        }
    }
    if (records.contains("fcfs")) {
        std::printf("  auto's gain over fcfs is %.2f; the published one is %.2f\n",
                    median(records.at("fcfs").seconds) / own, published_gain_over_fcfs);
    }
}

void print_times(const Times& times, const Graph& graph) {
    std::printf("\nA tile's calls in ms: on a core alone, and with %d busy%s\n", times.cores,
                times.gpus > 0 ? "; on the GPU awaited, and back to back; the speed-up" : "");
    const auto print_row = [&](const std::string& name, const auto& pick) {
        std::printf("  %-18s %8.3f %8.3f", name.c_str(), pick(times.on_lone_core) * 1e3,
                    pick(times.on_busy_core) * 1e3);
        if (times.gpus > 0) {
            std::printf(" %8.3f %8.3f %7.1f", pick(times.gpu.awaited) * 1e3,
                        pick(times.gpu.back_to_back) * 1e3,
                        pick(times.on_busy_core) / pick(times.gpu.back_to_back));
        }
        std::printf("\n");
    };
    for (std::size_t at = 0; at < graph.calls.size(); ++at) {
        print_row(graph.calls[at].name, [=](const CallSeconds& seconds) { return seconds[at]; });
    }
    print_row("all", [](const CallSeconds& seconds) { return std::reduce(seconds.begin(), seconds.end()); });
    if (times.gpus > 0) {
        std::printf("  the link, pinned: %.1f GB/s up, %.1f GB/s down, and %.1f us for a byte\n",
                    times.gpu.up_bytes_per_second / 1e9, times.gpu.down_bytes_per_second / 1e9,
                    times.gpu.latency_seconds * 1e6);
    }
}

void write_graph(const std::string& path, const Workload& workload, const Times& times,
                 const Records& records) {
    const Graph& graph = workload.graph;
    Json all = {{"cores", times.cores},
                {"devices", times.gpus},
                {"tiles", workload.tiles},
                {"window", workload.window}};
    if (times.gpus > 0) {
        all["link"] = {{"latency_s", times.gpu.latency_seconds},
                       {"up_bytes_per_s", times.gpu.up_bytes_per_second},
                       {"down_bytes_per_s", times.gpu.down_bytes_per_second}};
    }
    for (std::size_t at = 0; at < graph.data.size(); ++at) {
        if (graph.data[at].constant.empty()) {
            all["data"].push_back({{"name", graph.data[at].name},
                                   {"bytes", graph.data[at].bytes},
                                   {"is_output", at == graph.output()}});
        }
    }
    for (std::size_t at = 0; at < graph.calls.size(); ++at) {
        const Call& call = graph.calls[at];
        const std::span operands(call.operands);
        Json operation = {{"name", call.name},
                          {"reads", names_of(operands.first(operands.size() - call.outputs), graph)},
                          {"writes", names_of(operands.last(call.outputs), graph)},
                          {"core_s", times.on_busy_core[at]}};
        if (times.gpus > 0) {
            operation["device_s"] = times.gpu.back_to_back[at];
        }
        all["operations"].push_back(operation);
    }
    all["measured_s"] = Json::object();
    for (const auto& [contender, record] : records) {
        all["measured_s"][contender] = median(record.seconds);
    }
    std::ofstream file(path);
    if (!(file << all.dump(1) << '\n' << std::flush)) {
        throw std::runtime_error("cannot write '" + path + "': " + std::strerror(errno));
    }
}
