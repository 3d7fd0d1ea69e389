#include "models/listing.hpp"

#include <fmt/core.h>

#include <ctime>

#include "models/layout.hpp"
#include "support/machine_key.hpp"

namespace tutti::tool {
namespace {

std::string date_text(std::int64_t changed_ns) {
    const std::time_t seconds = changed_ns / 1'000'000'000;
    std::tm local = {};
    std::array<char, 32> text{};
    localtime_r(&seconds, &local);
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &local)};
}

std::string ranges_text(const runtime::Subject& subject, const std::vector<runtime::Point>& points) {
    Words ranges;
    for (std::size_t axis = 0; axis < points[0].sizes; ++axis) {
        const auto [low, high] =
            std::ranges::minmax(points, {}, [&](const runtime::Point& at) { return at.octaves[axis]; });
        const std::string from = size_text(low.value(axis));
        const std::string to = size_text(high.value(axis));
        ranges.push_back(
            fmt::format("{} {}", subject.sizes[axis], joined({from, from == to ? "" : to}, "..")));
    }
    return joined(ranges, ", ");
}

std::string fault_text(const Stored& one) {
    return one.document.fault.empty() ? "" : "failed in training: " + one.document.fault;
}

void add_rows(const Collection& collection, const Stored& one, std::vector<Words>& rows) {
    if (!one.trouble.empty()) {
        rows.push_back({"  " + one.file.filename().string(), "not used: " + one.trouble});
        return;
    }
    const std::string name = "  " + (one.is_of_links() ? one.file.stem().string() : one.subject().variant);
    const Stored& latest = one.is_of_links() ? one : latest_version(collection, one);
    const char* age = &latest == &one                         ? ""
                      : latest.code_hash() == one.code_hash() ? "other flags"
                                                              : "older version";
    const std::string remarks = joined({age, fault_text(one)}, "; ");
    std::map<std::string, std::vector<runtime::Point>> by_device;
    for (const auto& [key, model] : one.document.models) {
        for (const runtime::Cell& cell : model.cells()) {
            by_device[key.device].push_back(cell.at);
        }
    }
    for (const auto& [device, points] : by_device) {
        rows.push_back({name, device, counted(points.size(), "point"), date_text(one.changed_ns),
                        joined({ranges_text(one.subject(), points), remarks}, "; ")});
    }
    if (by_device.empty()) {
        rows.push_back({name, "", counted(0, "point"), date_text(one.changed_ns), remarks});
    }
}

}  // namespace

void print_listing(const Collection& collection) {
    for (const std::string& machine : machines_in(collection)) {
        fmt::print("{}{}\n", printable(machine), machine == runtime::machine_key() ? " (this machine)" : "");
        std::map<std::string, std::vector<Words>> by_interface;
        for (const Stored& one : collection) {
            if (one.machine == machine) {
                add_rows(collection, one, by_interface[one.subject().interface]);
            }
        }
        for (auto& [title, rows] : by_interface) {
            rows.insert(rows.begin(), {title.empty() ? "(copies and tasks)" : title});
            print_rows(rows, "  ");
        }
    }
}

void print_standings(const Collection& collection, const Plan& plan) {
    std::vector<Words> rows;
    for (const Interface& interface : plan.application.interfaces) {
        rows.push_back({interface.name.text});
        for (const Variant& variant : interface.variants) {
            const Match match = match_of(collection, plan, interface, variant);
            Words details;
            for (const auto& [title, one] : match.current) {
                details.push_back(joined(
                    {counted(one->points(), "point") + (interface.is_template() ? " for " + title : ""),
                     fault_text(*one)},
                    ", "));
            }
            rows.push_back({"  " + variant.label(), match.standing(), joined(details, "; ")});
        }
    }
    print_rows(rows, "");
}

}  // namespace tutti::tool
