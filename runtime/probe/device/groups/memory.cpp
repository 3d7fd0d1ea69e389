// The bandwidth of each kind of memory, by the pattern of access.
#include <fmt/core.h>

#include "probe/device/checking.hpp"
#include "probe/device/groups/groups.hpp"
#include "probe/device/streams.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime::devices {
namespace {

// These match kernels/memory.cl.
constexpr std::size_t table_side = 64;
constexpr std::size_t table_words = table_side * table_side;
constexpr std::size_t words_per_turn = 96;
constexpr std::size_t reads_per_turn = 8;
constexpr std::size_t words_between_reads = 4 * table_side;
static_assert(table_words * sizeof(Word) <= needed_local_bytes);

/// Gives the first place of each item of a group.
using Pattern = std::function<std::size_t(std::size_t item)>;

Pattern strided(std::size_t stride) {
    return [stride](std::size_t item) { return item * stride; };
}

std::vector<Word> words_from(std::size_t count, const Pattern& word_at) {
    std::vector<Word> words(count);
    for (std::size_t at = 0; at < count; ++at) {
        words[at] = static_cast<Word>(word_at(at));
    }
    return words;
}

/// GB/s of reading the table in that kind of memory, or nothing if the device lacks it.
std::optional<Figure> look_up_rate(Session& session, const std::string& kind, const Pattern& pattern) {
    if ((kind == "local" && !session.traits().has_local_memory) ||
        (kind == "image" && !session.traits().has_images)) {
        return std::nullopt;
    }
    Accelerator& device = session.device();
    const Kernel kernel = device.kernel("memory", "look_up_" + kind);
    const Grid grid = session.filling(usual_group_size(kernel));
    const std::vector<Word> table = words_from(table_words, scrambled);
    const std::vector<Word> places = words_from(grid.group_size, pattern);
    const Memory sums = session.cleared(grid.items() * sizeof(Word));
    Arguments arguments = {sums, session.uploaded(places)};
    if (kind != "constant") {
        arguments.emplace_back(kind == "image" ? device.square_image(table, table_side)
                                               : session.uploaded(table));
    }

    arguments.emplace_back(checked_rounds);
    device.launch(kernel, grid, arguments);
    expect_values<Word>(device, kernel.name, sums, grid.items(), [&](std::size_t item) {
        Word sum = 0;
        for (std::size_t turn = 1; turn <= checked_rounds; ++turn) {
            const std::size_t place =
                (places[item % places.size()] + turn * words_per_turn) % (table_words / 2);
            for (std::size_t done = 0; done < reads_per_turn; ++done) {
                sum += table[place + done * words_between_reads];
            }
        }
        return sum;
    });
    arguments.pop_back();
    return giga_rate(static_cast<double>(grid.items() * reads_per_turn * sizeof(Word)),
                     session.time_round(kernel, grid, arguments));
}

}  // namespace

void measure_global_bandwidth(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GB/s";
    table.columns = {"read", "triad"};
    Streams streams(session);
    for (const std::size_t width :
         session.is_quick() ? std::vector{session.traits().stream_width} : session.vector_widths()) {
        table.rows.push_back({fmt::format("width {}", width), {streams.read(width), streams.triad(width)}});
    }
    table.note = fmt::format("Over {}, in vectors of 4-byte words.", bytes_text(streams.bytes()));
    keep_best(findings, 0, "read_gb_s");
    keep_best(findings, 1, "triad_gb_s");
}

void measure_global_patterns(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GB/s";
    table.columns = {"read"};
    Streams streams(session);
    for (Word stride = 1; stride <= 32; stride *= 2) {
        table.rows.push_back({fmt::format("stride {}", stride), {streams.read_strided(stride)}});
    }
    table.rows.push_back({"random", {streams.read_random()}});
    table.note = fmt::format("Over {}. Only the 4-byte words asked for count.", bytes_text(streams.bytes()));
}

void measure_memory_kinds(Session& session, Findings& findings) {
    const std::vector<std::pair<const char*, Pattern>> patterns = {{"one word for all", strided(0)},
                                                                   {"stride 1", strided(1)},
                                                                   {"stride 16", strided(16)},
                                                                   {"random", scrambled}};
    Table& table = findings.table;
    table.unit = "GB/s";
    table.columns = {"global", "constant", "local", "image"};
    for (const auto& [label, pattern] : patterns) {
        Table::Row row = {label, {}};
        for (const std::string& kind : table.columns) {
            row.figures.push_back(look_up_rate(session, kind, pattern));
        }
        table.rows.push_back(std::move(row));
    }
    table.note = fmt::format("The table has {}, which caches hold, if not always the nearest.",
                             bytes_text(table_words * sizeof(Word)));
}

void measure_bank_conflicts(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GB/s";
    table.columns = {"local"};
    // The last has no factor in common with the number of banks, and should be as fast as the first.
    for (const std::size_t stride : {1U, 2U, 4U, 8U, 16U, 32U, 64U, 33U}) {
        table.rows.push_back(
            {fmt::format("stride {}", stride), {look_up_rate(session, "local", strided(stride))}});
    }
}

}  // namespace tutti::runtime::devices
