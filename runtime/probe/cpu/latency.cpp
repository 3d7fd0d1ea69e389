// Load latency over working set, which gives the caches' sizes, and over stride, which gives the line's.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>

#include "probe/cpu/benchmarks.hpp"
#include "probe/cpu/chain.hpp"
#include "probe/cpu/steps.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime::cpu {
namespace {

using Latencies = std::map<std::size_t, Figure>;

/// Up to here a sweep is cheap enough to repeat.
constexpr std::size_t most_repeated_bytes = 64 * mebibyte;
/// From about here on, small pages outnumber a TLB's entries.
constexpr std::size_t least_paged_bytes = 4 * mebibyte;

/// Four to each doubling, which meets such sizes as 48 KiB and 1.25 MiB.
std::size_t next_size(std::size_t bytes) {
    return bytes + std::bit_floor(bytes) / 4;
}

void keep_better(Latencies& latencies, std::size_t bytes, Figure seconds) {
    const Figure latency = scaled(seconds, 1e9);
    Figure& kept = latencies.try_emplace(bytes, latency).first->second;
    if (latency.median < kept.median) {
        kept = latency;
    }
}

void sweep_sizes(const Workbench& bench, Region region, Latencies& latencies) {
    const std::size_t most_warming_loads = bench.is_full() ? 1U << 19U : 1U << 15U;
    const Effort effort = bench.is_full() ? Effort{0.5 * millisecond, 9} : Effort{0.1 * millisecond, 5};
    Chain chain(region, bench.processors().line_bytes());
    for (std::size_t bytes = 4 * kibibyte; bytes <= region.size(); bytes = next_size(bytes)) {
        chain.grow_to(bytes);
        // The largest size gives memory's latency, which swings with what other programs do.
        const bool is_largest = bytes > most_repeated_bytes && next_size(bytes) > region.size();
        keep_better(latencies, bytes,
                    chain.time_load(most_warming_loads, is_largest ? bench.effort() : effort));
    }
}

/// Takes one line of each page. Huge pages do not spare the TLB where a virtual machine's host has small
/// ones.
void sweep_pages(const Workbench& bench, Region region, Latencies& latencies) {
    constexpr std::size_t most_warming_loads = 1U << 15U;
    // The extra line spreads the chain over all sets of the caches.
    Chain chain(region, small_page_bytes + bench.processors().line_bytes());
    for (std::size_t bytes = least_paged_bytes; bytes <= region.size(); bytes = next_size(bytes)) {
        chain.grow_to(bytes);
        keep_better(latencies, bytes, chain.time_load(most_warming_loads, {0.05 * millisecond, 5}));
    }
}

Curve curve_of(const Latencies& latencies) {
    Curve curve;
    for (const auto& [bytes, latency] : latencies) {
        curve.push_back({bytes, latency.median});
    }
    return curve;
}

std::string note_on(const std::vector<std::size_t>& steps) {
    std::string sizes;
    for (const std::size_t bytes : steps) {
        sizes += (sizes.empty() ? "" : ", ") + bytes_text(bytes);
    }
    return steps.empty() ? "No step shows." : fmt::format("Latency steps up after {}.", sizes);
}

}  // namespace

void measure_latency_by_size(Workbench& bench, Findings& findings) {
    const Memory& memory = bench.memory_of_one_core();
    const Region region = memory.regions()[0];
    const Team pinned = bench.team_of(1);
    // Another thread of the core, or an unlucky choice of pages, makes a cache look small. So all but the
    // largest sizes are swept at several times and places, and the best median of each is kept.
    Latencies latencies;
    Latencies by_page;
    const std::size_t sweeps = bench.is_full() ? 8 : 4;
    const std::size_t repeated_bytes = std::min(most_repeated_bytes, region.size());
    for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
        const std::size_t offset = sweep % (region.size() / repeated_bytes) * repeated_bytes;
        const Region part = region.subspan(offset, repeated_bytes);
        sweep_sizes(bench, sweep == sweeps / 2 ? region : part, latencies);
        sweep_pages(bench, part, by_page);
    }

    const std::vector<std::size_t> steps = cache_steps(without_translation(
        curve_of(latencies), curve_of(by_page), small_page_bytes / bench.processors().line_bytes()));
    const std::vector<Cache>& caches = bench.processors().caches();
    for (std::size_t index = 0; index < caches.size(); ++index) {
        const unsigned level = caches[index].level;
        std::size_t inside_bytes = bench.bytes_inside(index);
        if (level <= steps.size()) {
            // Where others take most of a shared cache, only the part before the step shows its latency.
            const std::size_t past_last_step = level > 1 ? steps[level - 2] * 3 / 2 : 0;
            inside_bytes = std::min(inside_bytes, std::max(steps[level - 1] / 2, past_last_step));
            findings.rates[fmt::format("l{}_measured_bytes", level)] = static_cast<double>(steps[level - 1]);
        }
        if (const auto inside = latencies.lower_bound(inside_bytes); inside != latencies.end()) {
            findings.rates[fmt::format("l{}_latency_ns", level)] = inside->second.median;
        }
    }
    findings.rates["memory_latency_ns"] = latencies.rbegin()->second.median;

    Table& table = findings.table;
    table.unit = "ns";
    table.columns = {"every line", "a line a page"};
    for (const auto& [bytes, latency] : latencies) {
        const auto paged = by_page.find(bytes);
        table.rows.push_back(
            {bytes_text(bytes),
             {latency, paged != by_page.end() ? std::optional(paged->second) : std::nullopt}});
    }
    table.note = note_on(steps) + bench.warning_about(memory, 1);
}

// The chase goes through blocks in a shuffled order, and makes two loads in each, a stride apart. The second
// is a hit only if they share a line.
void measure_latency_by_stride(Workbench& bench, Findings& findings) {
    constexpr std::size_t block_bytes = kibibyte;
    constexpr std::size_t most_warming_loads = 1U << 15U;
    constexpr int sweeps = 3;
    const Region region = bench.memory_of_one_core().regions()[0];
    const Team pinned = bench.team_of(1);
    const auto sweep_strides = [&](std::size_t bytes) {
        Latencies latencies;
        for (int sweep = 0; sweep < sweeps; ++sweep) {
            for (std::size_t stride = sizeof(Link); stride < block_bytes; stride *= 2) {
                Chain chain(region, block_bytes);
                chain.grow_to(bytes);
                chain.add_detours(stride);
                keep_better(latencies, stride, chain.time_load(most_warming_loads, {0.2 * millisecond, 9}));
            }
        }
        return latencies;
    };
    // Only a miss of the first cache shows the line: further out, lines are often fetched in pairs.
    const std::size_t near_bytes =
        bench.processors().caches().size() > 1 ? bench.bytes_inside(1) : 256 * kibibyte;
    const Latencies near = sweep_strides(near_bytes);
    const Latencies far = sweep_strides(region.size());

    Table& table = findings.table;
    table.unit = "ns";
    table.columns = {"in " + bytes_text(near_bytes), "in " + bytes_text(region.size())};
    for (const auto& [stride, latency] : near) {
        table.rows.push_back({bytes_text(stride), {latency, far.at(stride)}});
    }
    table.note = "No line size shows.";
    if (const std::optional<std::size_t> line_bytes = line_step(curve_of(near))) {
        findings.rates["measured_line_bytes"] = static_cast<double>(*line_bytes);
        table.note = fmt::format("A line has {} bytes.", *line_bytes);
    }
}

}  // namespace tutti::runtime::cpu
