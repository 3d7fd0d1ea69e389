#include "compose/drop.hpp"

#include <algorithm>

namespace tutti::tool {
namespace {

void mark(Plan& plan, const Code& code, bool is_dropped) {
    for (const Source& source : code.sources) {
        if (source.is_compiled) {
            Unit& unit = plan.units[source.unit];
            unit.is_dropped = is_dropped && !unit.symbol_suffix.empty();
        }
    }
}

}  // namespace

bool is_asked_for_by_name(const Plan& plan, const Variant& variant) {
    const auto holds_name = [&](const ProjectFile& file) {
        return file.text.find('"' + variant.title + '"') != std::string::npos ||
               file.text.find('"' + variant.label() + '"') != std::string::npos;
    };
    return std::ranges::any_of(plan.units,
                               [&](const Unit& unit) { return std::ranges::any_of(unit.files, holds_name); });
}

void drop_variants(Plan& plan, Interface& interface, const Words& labels) {
    const auto goes = [&](const Variant& variant) { return contains(labels, variant.label()); };
    for (const Variant& variant : interface.variants) {
        if (goes(variant)) {
            const Words symbols = {run_symbol(interface, variant), prepare_symbol(interface, variant)};
            std::erase_if(plan.entries, [&](const Entry& entry) { return contains(symbols, entry.symbol); });
            plan.dropped.push_back(variant);
        }
    }
    std::erase_if(interface.variants, goes);
}

void drop_unused_units(Plan& plan) {
    for (const Variant& variant : plan.dropped) {
        mark(plan, variant.code, true);
    }
    for (const Interface& interface : plan.application.interfaces) {
        for (const Variant& variant : interface.variants) {
            mark(plan, variant.code, false);
        }
    }
}

}  // namespace tutti::tool
