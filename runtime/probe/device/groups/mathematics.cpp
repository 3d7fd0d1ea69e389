// The rate of each operation, by type and vector width.
#include <fmt/core.h>

#include <type_traits>

#include "probe/device/chains.hpp"
#include "probe/device/groups/groups.hpp"

namespace tutti::runtime::devices {
namespace {

constexpr const char* no_double = "The device has no double precision.";

template <class Lane>
std::optional<Figure> rate_if_supported(Session& session, const Chain& chain) {
    if (std::is_same_v<Lane, double> && !session.traits().has_double) {
        return std::nullopt;
    }
    return chain_rate<Lane>(session, chain);
}

/// With its independent chains a device reaches its peak at its native width, so a quick probe tries no
/// other.
template <class Lane>
std::optional<Figure> mad_rate(Session& session, std::size_t width) {
    if (session.is_quick() && width != native_width<Lane>(session.traits())) {
        return std::nullopt;
    }
    return rate_if_supported<Lane>(session, {Operation::mad, width});
}

template <class Lane>
void measure_operations(Session& session, Table& table) {
    using enum Operation;
    table.unit = "G operations/s";
    for (const std::size_t width : session.vector_widths()) {
        table.columns.push_back(fmt::format("width {}", width));
    }
    const auto add_row = [&](Operation operation, bool is_native) {
        Table::Row row = {label_of({operation, 1, is_native}), {}};
        for (const std::size_t width : session.vector_widths()) {
            row.figures.push_back(rate_if_supported<Lane>(session, {operation, width, is_native}));
        }
        table.rows.push_back(std::move(row));
    };
    for (const Operation operation : {add, multiply, mad, divide, sqrt, sin, exp, log}) {
        if (!std::is_integral_v<Lane> || operation <= divide) {
            add_row(operation, false);
        }
        if (std::is_same_v<Lane, float> && operation >= divide) {
            add_row(operation, true);
        }
    }
    table.note = "A mad counts as two.";
}

}  // namespace

void measure_peak_arithmetic(Session& session, Findings& findings) {
    Table& table = findings.table;
    table.unit = "GFLOP/s";
    table.columns = {"float", "double"};
    for (const std::size_t width : session.vector_widths()) {
        const std::optional<Figure> single = mad_rate<float>(session, width);
        const std::optional<Figure> twice = mad_rate<double>(session, width);
        if (single || twice) {
            table.rows.push_back({fmt::format("width {}", width), {single, twice}});
        }
    }
    table.note = session.traits().has_double ? "" : no_double;
    keep_best(findings, 0, "float_gflop_s");
    keep_best(findings, 1, "double_gflop_s");
}

void measure_int_operations(Session& session, Findings& findings) {
    measure_operations<Word>(session, findings.table);
}

void measure_float_operations(Session& session, Findings& findings) {
    measure_operations<float>(session, findings.table);
}

void measure_double_operations(Session& session, Findings& findings) {
    measure_operations<double>(session, findings.table);
    if (!session.traits().has_double) {
        findings.table.note = no_double;
    }
}

}  // namespace tutti::runtime::devices
