// What it costs the first core to get a line that is in the cache of another.
#include <fmt/core.h>

#include <atomic>
#include <set>

#include "probe/cpu/benchmarks.hpp"
#include "probe/cpu/chain.hpp"
#include "support/clock.hpp"

namespace tutti::runtime::cpu {
namespace {

constexpr std::size_t lines = 128;
/// An odd count of lines, so that the chain uses all sets of the first cache, and fits in it.
constexpr std::size_t spacing_bytes = apart_bytes + 64;

struct StampedLink : Link {
    std::size_t stamp;
};

/// Walks one lap, and says whether it saw that stamp in every line.
bool bears_stamp(Link* start, std::size_t stamp) {
    Link* link = start;
    std::size_t sum = 0;
    for (std::size_t line = 0; line < lines; ++line) {
        sum += static_cast<StampedLink*>(link)->stamp;
        link = link->next;
    }
    return link == start && sum == lines * stamp;
}

/// The members act one after the other, the last first. Each turn is passed on through a line of its own.
template <class Act>
void take_turns(Team& team, std::size_t rounds, Seconds patience, Act act) {
    constexpr std::size_t ended = SIZE_MAX;
    const Seconds until = now() + patience;
    Apart<std::atomic<std::size_t>> turn;
    team.run([&](std::size_t member) {
        for (std::size_t round = 0;; ++round) {
            const std::size_t mine = (round + 1) * team.size() - 1 - member;
            spin_until([&] { return turn.value.load(std::memory_order_acquire) >= mine; });
            if (turn.value == ended) {
                return;
            }
            act(member, round);
            const bool is_last = member == 0 && (round + 1 == rounds || now() > until);
            turn.value.store(is_last ? ended : mine + 1, std::memory_order_release);
        }
    });
}

/// The last of `places` writes the lines. Then the others read them, and the first is timed.
Figure time_fetch_ns(const Workbench& bench, const Places& places, Region region) {
    constexpr std::size_t rounds = 501;
    Team team(bench.processors(), places);
    Chain chain(region, spacing_bytes);
    chain.grow_to(lines * spacing_bytes);
    std::vector<double> samples;
    std::atomic<bool> is_right = true;
    take_turns(team, rounds, 0.2, [&](std::size_t member, std::size_t round) {
        if (member + 1 == places.size()) {
            for (std::size_t line = 0; line < lines; ++line) {
                reinterpret_cast<StampedLink*>(&region[line * spacing_bytes])->stamp = round + 1;
            }
            return;
        }
        const Seconds start = now();
        if (!bears_stamp(chain.start(), round + 1)) {
            is_right = false;
        }
        if (member == 0) {
            samples.push_back((now() - start) / lines);
        }
    });
    check_result(is_right, "sharing");
    return scaled(figure_of(std::move(samples)), 1e9);
}

/// Two threads count in turns on one line, as they would pass a lock. Gives the time for one way.
Figure time_handover_ns(const Workbench& bench, const Places& pair) {
    Team team(bench.processors(), pair);
    const Figure round_trip = time_once(
        [&](std::size_t repeats) {
            Apart<std::atomic<std::size_t>> count;
            Seconds took = 0;
            team.run([&](std::size_t member) {
                const auto take_turn = [&](std::size_t trip) {
                    spin_until(
                        [&] { return count.value.load(std::memory_order_acquire) == 2 * trip + member; });
                    count.value.store(2 * trip + member + 1, std::memory_order_release);
                };
                // After two turns both are awake.
                take_turn(0);
                take_turn(1);
                const Seconds start = now();
                for (std::size_t trip = 0; trip < repeats; ++trip) {
                    take_turn(trip + 2);
                }
                if (member == 0) {
                    took = now() - start;
                }
            });
            check_result(count.value == 2 * (repeats + 2), "handover");
            return took;
        },
        {0.2 * millisecond, 25});
    return scaled(round_trip, 1e9 / 2);
}

/// The nearest core, the furthest, and some evenly between them.
std::set<std::size_t> partners_among(std::size_t cores) {
    constexpr std::size_t gaps = 7;
    std::set<std::size_t> partners;
    for (std::size_t gap = 0; gap <= gaps; ++gap) {
        partners.insert(1 + gap * (cores - 2) / gaps);
    }
    return partners;
}

}  // namespace

void measure_sharing(Workbench& bench, Findings& findings) {
    Table& table = findings.table;
    table.unit = "ns";
    table.columns = {"modified", "shared", "handed over"};
    const std::size_t cores = bench.processors().cores();
    if (cores < 2) {
        table.note = "This needs two cores, and the process may use only one.";
        return;
    }
    const Places& threads = bench.processors().threads();
    const Region region = bench.memory_of_one_core().regions()[0];
    for (const std::size_t partner : partners_among(cores)) {
        const Places pair = {threads[0], threads[partner]};
        std::optional<Figure> shared;
        if (cores > 2) {
            const std::size_t beside_partner = partner + 1 < cores ? partner + 1 : partner - 1;
            shared = time_fetch_ns(bench, {threads[0], threads[partner], threads[beside_partner]}, region);
        }
        table.rows.push_back({fmt::format("processor {}", threads[partner]),
                              {time_fetch_ns(bench, pair, region), shared, time_handover_ns(bench, pair)}});
    }
    table.note = fmt::format("As seen from processor {}.{}", threads[0],
                             cores > 2 ? "" : " A line that two others share needs three cores.");
}

}  // namespace tutti::runtime::cpu
