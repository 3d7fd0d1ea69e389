// How the shape of a launch bears on its speed, and what a launch costs in itself.
#include <fmt/core.h>

#include <set>

#include "probe/device/chains.hpp"
#include "probe/device/groups/groups.hpp"
#include "probe/device/streams.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime::devices {
namespace {

void add_group_sizes(Table& table, const Kernel& kernel, std::size_t smallest,
                     const std::function<Figure(std::size_t group_size)>& rate) {
    const std::size_t largest = std::min(kernel.largest_group, largest_group_size);
    for (std::size_t size = std::min(smallest, usual_group_size(kernel)); size <= largest; size *= 2) {
        table.rows.push_back({counted(size, "item"), {rate(size)}});
    }
}

}  // namespace

void measure_empty_launch(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "µs";
    table.columns = {"waited for", "back to back"};
    Accelerator& device = session.device();
    const Kernel kernel = device.kernel("essential", "empty");
    const auto add_row = [&](Grid grid) {
        const Figure waited = session.time_each([&] {
            device.launch(kernel, grid, {});
            device.finish();
        });
        const Figure queued = session.time_each([&] { device.launch(kernel, grid, {}); });
        table.rows.push_back({fmt::format("{} of {}", counted(grid.groups, "group"), grid.group_size),
                              {scaled(waited, 1 / microsecond), scaled(queued, 1 / microsecond)}});
    };
    add_row({1, 1});
    keep_best(findings, 0, "launch_us");
    keep_best(findings, 1, "queued_launch_us");
    if (!session.is_quick()) {
        for (const std::size_t groups : {1U, 256U, 4096U, 65536U}) {
            add_row({groups, usual_group_size(kernel)});
        }
    }
}

void measure_group_size_arithmetic(Session& session, Findings& findings) {
    findings.table.unit = "GFLOP/s";
    findings.table.columns = {"float mad"};
    const Chain chain = {Operation::mad, session.traits().float_width};
    add_group_sizes(findings.table, chain_kernel<float>(session, chain), 1, [&](std::size_t size) {
        return chain_rate<float>(session, chain, session.filling(size));
    });
}

void measure_group_size_bandwidth(Session& session, Findings& findings) {
    findings.table.unit = "GB/s";
    findings.table.columns = {"triad"};
    Streams streams(session);
    const std::size_t width = session.traits().stream_width;
    // In smaller groups, one pass might outlast a display's watchdog.
    add_group_sizes(findings.table, streams.triad_kernel(width), 16,
                    [&](std::size_t size) { return streams.triad(width, size); });
}

void measure_group_count(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GFLOP/s";
    table.columns = {"float mad"};
    const Chain chain = {Operation::mad, session.traits().float_width};
    const std::size_t size = usual_group_size(chain_kernel<float>(session, chain));
    const std::size_t units = session.traits().compute_units;
    // One group more than there are units shows what an uneven share costs.
    std::set<std::size_t> counts = {units, units + 1, 2 * units, 4 * units, 16 * units, 64 * units};
    for (std::size_t groups = 1; groups < units; groups *= 2) {
        counts.insert(groups);
    }
    for (const std::size_t groups : counts) {
        table.rows.push_back(
            {counted(groups, "group"), {chain_rate<float>(session, chain, Grid{groups, size})}});
    }
    table.note = fmt::format("Groups of {}, on {}.", counted(size, "item"), counted(units, "compute unit"));
}

}  // namespace tutti::runtime::devices
