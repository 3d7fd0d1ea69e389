#include "probe/program/printing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "probe/measure/sampling.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime {
namespace {

using Line = std::vector<std::string>;

/// Three digits or more, and never an exponent.
std::string readable(double value) {
    const int decimals = value > 0 ? 2 - static_cast<int>(std::floor(std::log10(value * 1.0005))) : 0;
    return fmt::format("{:.{}f}", value, std::clamp(decimals, 0, 6));
}

std::size_t width_of(const std::string& text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

/// The first column stands to the left, and the others to the right.
void print_lines(const std::vector<Line>& lines) {
    std::vector<std::size_t> widths(lines[0].size());
    for (const Line& line : lines) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = std::max(widths[column], width_of(line[column]));
        }
    }
    for (const Line& line : lines) {
        std::string text;
        for (std::size_t column = 0; column < widths.size(); ++column) {
            const std::string gap(widths[column] - width_of(line[column]), ' ');
            text += column == 0 ? "  " + line[column] + gap : "   " + gap + line[column];
        }
        fmt::print("{}\n", text.substr(0, text.find_last_not_of(' ') + 1));
    }
}

std::string or_dash(double value) {
    return value > 0 ? readable(value) : "-";
}

std::string bytes_or_dash(double bytes) {
    return bytes > 0 ? bytes_text(bytes) : "-";
}

void print_caches(const Cpu& cpu) {
    std::vector<Line> lines = {{"Cache", "hwloc", "step found", "cores", "latency, ns", "one core, GB/s"}};
    for (const Numbers& cache : cpu.caches) {
        lines.push_back({fmt::format("L{}", cache("level")), bytes_or_dash(cache("bytes")),
                         bytes_or_dash(cache("measured_bytes")), fmt::format("{}", cache("cores")),
                         or_dash(cache("latency_ns")), or_dash(cache("triad_gb_s"))});
    }
    if (lines.size() > 1) {
        print_lines(lines);
        fmt::print("\n");
    }
}

}  // namespace

void print_heading(const std::string& part, const Unit& unit) {
    fmt::print("== {}: {} ==\n\n", part, unit.name);
}

void print_table(const Table& table) {
    fmt::print("{} ({})\n", table.title, table.unit);
    std::vector<Line> lines = {{""}};
    for (const std::string& column : table.columns) {
        lines[0].push_back(column + "      ");
    }
    for (const Table::Row& row : table.rows) {
        Line& line = lines.emplace_back(Line{row.label});
        for (const std::optional<Figure>& figure : row.figures) {
            line.push_back(figure ? fmt::format("{} {:<5}", readable(figure->median),
                                                fmt::format("±{:.0f}%", 50 * figure->spread))
                                  : "-      ");
        }
    }
    if (!table.rows.empty()) {
        print_lines(lines);
    }
    fmt::print("{}\n", table.note.empty() ? "" : "  " + table.note + "\n");
    std::fflush(stdout);
}

void print_summary(const Description& description) {
    constexpr std::array<std::pair<const char*, const char*>, 10> rates = {{
        {"triad_gb_s", "memory, GB/s"},
        {"float_gflop_s", "float, GFLOP/s"},
        {"double_gflop_s", "double, GFLOP/s"},
        {"core_triad_gb_s", "memory for one core, GB/s"},
        {"core_double_gflop_s", "double on one core, GFLOP/s"},
        {"launch_us", "launch and wait, µs"},
        {"upload_gb_s", "upload, GB/s"},
        {"pinned_upload_gb_s", "upload if pinned, GB/s"},
        {"download_gb_s", "download, GB/s"},
        {"pinned_download_gb_s", "download if pinned, GB/s"},
    }};
    fmt::print("== {}: {} cores, {} threads ==\n\n", description.machine, description.cpu.numbers("cores"),
               description.cpu.numbers("threads"));
    print_caches(description.cpu);
    std::vector<Line> lines = {{"", "cpu"}};
    std::map<std::string, int> counts;
    for (const Device& device : description.devices) {
        lines[0].push_back(fmt::format("{} {}", device.kind, counts[device.kind]++));
    }
    for (const auto& [name, words] : rates) {
        Line line = {words, or_dash(description.cpu.numbers(name))};
        for (const Device& device : description.devices) {
            line.push_back(or_dash(device.numbers(name)));
        }
        if (std::ranges::count(line, "-") + 1 < std::ssize(line)) {
            lines.push_back(std::move(line));
        }
    }
    if (lines.size() > 1) {
        print_lines(lines);
    }
}

}  // namespace tutti::runtime
