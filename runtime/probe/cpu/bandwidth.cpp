// Bandwidth of each cache, of memory against threads, and of memory against the length of contiguous runs.
#include <fmt/core.h>

#include <algorithm>

#include "probe/cpu/benchmarks.hpp"
#include "probe/cpu/streams.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime::cpu {
namespace {

/// For each of that many threads. Nothing where a thread's share would fit in the cache before this one.
std::optional<std::size_t> share_of_cache(const Workbench& bench, std::size_t index, std::size_t threads) {
    const std::vector<Cache>& caches = bench.processors().caches();
    const auto share = [&](const Cache& cache) { return cache.bytes / std::min(cache.cores, threads); };
    const std::size_t bytes = std::min(bench.bytes_inside(index), share(caches[index]) / 2);
    if (threads > 1 && index > 0 && bytes < 2 * share(caches[index - 1])) {
        return std::nullopt;
    }
    return bytes;
}

double median_of(const std::optional<Figure>& figure) {
    return figure ? figure->median : 0;
}

}  // namespace

void measure_cache_bandwidth(Workbench& bench, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GB/s";
    table.columns = {"triad"};
    if (bench.is_full()) {
        table.columns.insert(table.columns.end(), {"read", "write"});
    }
    const std::vector<Cache>& caches = bench.processors().caches();
    table.note = caches.empty() ? "hwloc lists no cache." : fmt::format("With {}.", widest_set().name);
    for (const std::size_t threads : bench.is_full() ? bench.one_and_all() : std::vector<std::size_t>{1}) {
        Team team = bench.team_of(threads);
        const Memory memory = bench.memory_for(team);
        for (std::size_t index = 0; index < caches.size(); ++index) {
            const std::optional<std::size_t> bytes = share_of_cache(bench, index, threads);
            if (!bytes || *bytes > memory.regions()[0].size()) {
                continue;
            }
            std::vector<Region> regions;
            for (const Region region : memory.regions()) {
                regions.push_back(region.first(*bytes));
            }
            Streams streams(team, regions, widest_set(), bench.effort());
            Table::Row row = {fmt::format("L{}, {} in {}", caches[index].level, label_of_threads(threads),
                                          bytes_text(*bytes)) +
                                  (threads > 1 ? " each" : ""),
                              {streams.triad(Stores::ordinary)}};
            if (threads == 1) {
                findings.rates[fmt::format("l{}_triad_gb_s", caches[index].level)] =
                    median_of(row.figures[0]);
            }
            if (bench.is_full()) {
                row.figures.insert(row.figures.end(), {streams.read(), streams.write(Stores::ordinary)});
            }
            table.rows.push_back(std::move(row));
        }
    }
}

void measure_memory_bandwidth(Workbench& bench, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GB/s";
    table.columns = {"read", "triad", "streaming triad"};
    if (bench.is_full()) {
        table.columns.insert(table.columns.end(), {"write", "streaming write"});
    }
    table.note = fmt::format("With {}. A triad counts 24 bytes an element.", widest_set().name);
    Effort effort = bench.effort();
    effort.sample *= 2;
    for (const std::size_t threads : bench.thread_counts()) {
        Team team = bench.team_of(threads);
        const Memory memory = bench.memory_for(team);
        table.note += bench.warning_about(memory, threads);
        Streams streams(team, memory.regions(), widest_set(), effort);
        Table::Row row = {
            label_of_threads(threads),
            {streams.read(), streams.triad(Stores::ordinary), streams.triad(Stores::streaming)}};
        const auto give_rates = [&](const std::string& prefix) {
            findings.rates[prefix + "read_gb_s"] = median_of(row.figures[0]);
            findings.rates[prefix + "triad_gb_s"] =
                std::max(median_of(row.figures[1]), median_of(row.figures[2]));
        };
        if (threads == 1) {
            give_rates("core_");
        }
        if (threads == bench.processors().cores()) {
            give_rates("");
            findings.rates["measured_threads"] = static_cast<double>(threads);
        }
        if (bench.is_full()) {
            row.figures.insert(row.figures.end(),
                               {streams.write(Stores::ordinary), streams.write(Stores::streaming)});
        }
        table.rows.push_back(std::move(row));
    }
}

void measure_run_bandwidth(Workbench& bench, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GB/s";
    table.note = "Each run starts at a random place.";
    std::vector<std::size_t> lengths_bytes;
    for (std::size_t bytes = doubles_in_shortest_run * sizeof(double); bytes <= 256 * kibibyte; bytes *= 2) {
        lengths_bytes.push_back(bytes);
        table.rows.push_back({bytes_text(bytes), {}});
    }
    for (const std::size_t threads : bench.one_and_all()) {
        table.columns.push_back(label_of_threads(threads));
        Team team = bench.team_of(threads);
        const Memory memory = bench.memory_for(team);
        table.note += bench.warning_about(memory, threads);
        Streams streams(team, memory.regions(), widest_set(), bench.effort());
        for (std::size_t row = 0; row < lengths_bytes.size(); ++row) {
            table.rows[row].figures.emplace_back(streams.read_runs(lengths_bytes[row]));
        }
    }
}

}  // namespace tutti::runtime::cpu
