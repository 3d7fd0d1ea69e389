// What items lose by taking different paths, by waiting for each other, and by sharing a counter.
#include <fmt/core.h>

#include "probe/device/checking.hpp"
#include "probe/device/groups/groups.hpp"

namespace tutti::runtime::devices {
namespace {

constexpr std::size_t steps_per_turn = 8;
constexpr Word most_paths = 32;

/// Checks a kernel that leaves one word for each item, and gives the seconds for a round.
Figure time_checked(Session& session, const Kernel& kernel, Grid grid, const Arguments& settings,
                    const std::function<Word(std::size_t item)>& expected) {
    const Memory results = session.cleared(grid.items() * sizeof(Word));
    Arguments arguments = {results};
    arguments.insert(arguments.end(), settings.begin(), settings.end());
    arguments.emplace_back(checked_rounds);
    session.device().launch(kernel, grid, arguments);
    expect_values(session.device(), kernel.name, results, grid.items(), expected);
    arguments.pop_back();
    return session.time_round(kernel, grid, arguments);
}

Figure divergent_rate(Session& session, Word path_count, bool is_by_group) {
    const Kernel kernel = session.device().kernel("synchronisation", "diverge");
    const Grid grid = session.filling(usual_group_size(kernel));
    const auto run = static_cast<Word>(is_by_group ? grid.group_size : 1);
    const Figure seconds = time_checked(session, kernel, grid, {run, path_count}, [&](std::size_t item) {
        const auto path = static_cast<Word>(item / run % path_count);
        Word word = scrambled(item);
        for (std::size_t done = 0; done < checked_rounds * steps_per_turn; ++done) {
            word = folded(word) * (2654435761U + 2 * path);
        }
        return word;
    });
    return giga_rate(static_cast<double>(grid.items() * steps_per_turn), seconds);
}

std::optional<Figure> barrier_ns(Session& session, Grid grid) {
    if (!session.traits().has_local_memory) {
        return std::nullopt;
    }
    const Kernel kernel = session.device().kernel("synchronisation", "pass_round");
    const std::size_t size = grid.group_size;
    if (size > kernel.largest_group) {
        return std::nullopt;
    }
    const auto expected = [&](std::size_t item) {
        return scrambled(item / size * size + (item + checked_rounds) % size) + checked_rounds;
    };
    return scaled(time_checked(session, kernel, grid, {}, expected), 1e9);
}

/// All items share the global counters, and each group has its own local ones. `mask` picks an item's
/// counter.
std::optional<Figure> atomic_rate(Session& session, bool is_local, Word mask) {
    if (is_local && !session.traits().has_local_memory) {
        return std::nullopt;
    }
    const Kernel kernel =
        session.device().kernel("synchronisation", is_local ? "count_local" : "count_global");
    const Grid grid = session.filling(usual_group_size(kernel));
    const std::size_t sharers = is_local ? grid.group_size : grid.items();
    const std::size_t counters = std::min(std::size_t{mask} + 1, sharers);
    // An item adds 2, 3, 4 and so on.
    constexpr std::size_t added_by_each = checked_rounds * (checked_rounds + 3) / 2;
    const Figure seconds = time_checked(session, kernel, grid, {mask}, [&](std::size_t at) {
        const std::size_t counter = at % sharers;
        const std::size_t users = counter < counters ? (sharers - counter + counters - 1) / counters : 0;
        return static_cast<Word>(users * added_by_each);
    });
    return giga_rate(static_cast<double>(grid.items()), seconds);
}

}  // namespace

void measure_divergence(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "G steps/s";
    table.columns = {"neighbours differ", "groups differ"};
    for (Word paths = 1; paths <= most_paths; paths *= 2) {
        table.rows.push_back({fmt::format("{} path{}", paths, paths > 1 ? "s" : ""),
                              {divergent_rate(session, paths, false), divergent_rate(session, paths, true)}});
    }
}

void measure_barriers(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "ns";
    table.columns = {"one group", "8 groups for each unit"};
    for (std::size_t size = 16; size <= largest_group_size; size *= 4) {
        table.rows.push_back({fmt::format("{} items", size),
                              {barrier_ns(session, {1, size}),
                               barrier_ns(session, {8 * session.traits().compute_units, size})}});
    }
    table.note =
        "For every group to pass one barrier, with a write to local memory before it and a read after.";
}

void measure_atomics(Session& session, Findings& findings) {
    const std::vector<std::pair<const char*, Word>> sharings = {
        {"1 counter", 0}, {"4 counters", 3}, {"32 counters", 31}, {"one for each item", ~Word{0}}};
    Table& table = findings.table;
    table.unit = "G additions/s";
    table.columns = {"global", "local"};
    for (const auto& [label, mask] : sharings) {
        table.rows.push_back({label, {atomic_rate(session, false, mask), atomic_rate(session, true, mask)}});
    }
    table.note = "Each group has its own local counters.";
}

}  // namespace tutti::runtime::devices
