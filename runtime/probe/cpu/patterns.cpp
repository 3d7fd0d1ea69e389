// Random access and atomic rate. With streaming bandwidth, Teodoro et al. explain by these how much an
// irregular operation gains from a device.
#include <algorithm>
#include <atomic>
#include <numeric>

#include "probe/cpu/benchmarks.hpp"
#include "probe/cpu/random.hpp"

namespace tutti::runtime::cpu {
namespace {

using Word = std::uint64_t;
using Counter = std::atomic<Word>;

constexpr std::size_t accesses_in_a_step = 1024;

struct Tally {
    Figure millions_a_second;
    Word accesses = 0;
    Word sum = 0;  ///< of what the accesses gave
};

/// Each member makes `access` to random elements of `elements_for(member)`. No address depends on a load,
/// so the misses overlap.
template <class ElementsFor, class Access>
Tally time_accesses(Team& team, const Effort& effort, Word seed, ElementsFor elements_for, Access access) {
    struct Progress {
        Random random;
        Word accesses = 0;
        Word sum = 0;
    };
    std::vector<Apart<Progress>> progress(team.size());
    for (std::size_t member = 0; member < team.size(); ++member) {
        progress[member].value.random = Random(seed * team.size() + member);
    }
    const Figure step = team.time_step(
        [&](std::size_t member) {
            Progress mine = progress[member].value;
            const auto elements = elements_for(member);
            for (std::size_t count = 0; count < accesses_in_a_step; ++count) {
                mine.sum += access(elements[mine.random.below(elements.size())]);
            }
            mine.accesses += accesses_in_a_step;
            progress[member].value = mine;
        },
        effort);
    Tally tally = {scaled(giga_rate(accesses_in_a_step, step), 1e3)};
    for (const Apart<Progress>& member : progress) {
        tally.accesses += member.value.accesses;
        tally.sum += member.value.sum;
    }
    return tally;
}

std::vector<std::optional<Figure>> time_random_access(Team& team, const Memory& memory,
                                                      const Effort& effort) {
    const auto words_for = [&](std::size_t member) { return elements_of<Word>(memory.regions()[member]); };
    team.run([&](std::size_t member) { std::ranges::fill(words_for(member), 1); });

    const Tally reads = time_accesses(team, effort, 1, words_for, [](const Word& word) { return word; });
    check_result(reads.sum == reads.accesses, "random read");

    const Tally updates = time_accesses(team, effort, 2, words_for, [](Word& word) { return ++word; });
    Counter added = 0;
    team.run([&](std::size_t member) {
        const std::span<Word> words = words_for(member);
        added += std::accumulate(words.begin(), words.end(), Word{0}) - words.size();
    });
    check_result(added == updates.accesses, "random update");
    return {reads.millions_a_second, updates.millions_a_second};
}

enum class Counters { common, own };

template <class Add>
Figure time_additions(Team& team, const Effort& effort, Counters kind, std::size_t count, Add add) {
    const std::size_t gap = kind == Counters::own ? count + apart_bytes / sizeof(Counter) : 0;
    std::vector<Counter> counters(count + gap * team.size());
    const Tally tally = time_accesses(
        team, effort, 1, [&](std::size_t member) { return std::span(counters).subspan(member * gap, count); },
        add);
    check_result(std::accumulate(counters.begin(), counters.end(), Word{0}) == tally.accesses, "atomic");
    return tally.millions_a_second;
}

}  // namespace

void measure_random_access(Workbench& bench, Findings& findings) {
    Table& table = findings.table;
    table.unit = "millions a second";
    table.columns = {"read", "update"};
    table.note = "Of independent words of 8 bytes.";
    for (const std::size_t threads : bench.thread_counts()) {
        Team team = bench.team_of(threads);
        const Memory memory = bench.memory_for(team);
        table.note += bench.warning_about(memory, threads);
        table.rows.push_back({label_of_threads(threads), time_random_access(team, memory, bench.effort())});
    }
}

void measure_atomic_rate(Workbench& bench, Findings& findings) {
    constexpr std::size_t bins = 4096;
    const auto add = [](Counter& counter) { return counter.fetch_add(1, std::memory_order_relaxed); };
    const auto add_by_swap = [](Counter& counter) {
        Word seen = counter.load(std::memory_order_relaxed);
        while (!counter.compare_exchange_weak(seen, seen + 1, std::memory_order_relaxed)) {
        }
        return seen;
    };
    Table& table = findings.table;
    table.unit = "millions a second";
    table.columns = {"a counter each", std::to_string(bins) + " in common", "one in common", "one, by swap"};
    if (bench.processors().threads().size() == 1) {
        table.note = "Contention needs two threads, and the process may use only one.";
    }
    const Effort effort = bench.effort();
    for (const std::size_t threads : bench.thread_counts()) {
        Team team = bench.team_of(threads);
        table.rows.push_back({label_of_threads(threads),
                              {time_additions(team, effort, Counters::own, 1, add),
                               time_additions(team, effort, Counters::common, bins, add),
                               time_additions(team, effort, Counters::common, 1, add),
                               time_additions(team, effort, Counters::common, 1, add_by_swap)}});
    }
}

}  // namespace tutti::runtime::cpu
