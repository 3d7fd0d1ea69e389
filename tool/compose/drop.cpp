#include "compose/drop.hpp"

#include <algorithm>

namespace tutti::tool {
namespace {

void mark(Plan& plan, const Code& code, bool is_dropped) {
    for (const Source& source : code.sources) {
        if (source.is_compiled) {
            plan.units[source.unit].is_dropped = is_dropped;
        }
    }
}

/// A source may call a function of another variant's source without listing it.
bool is_needed_by(const Plan& plan, std::size_t index, const Unit& user) {
    static const Words statements = {"if", "for", "while", "switch", "catch"};  // by their text, definitions
    const Unit& unit = plan.units[index];
    return user.renamed_units.contains(index) ||
           (unit.symbol_suffix.empty() && std::ranges::any_of(unit.mentions, [&](const auto& entry) {
                const Mention theirs = mention_in(user, entry.first);
                return entry.second == Mention::defined && theirs == Mention::named &&
                       !contains(statements, entry.first);
            }));
}

}  // namespace

bool is_asked_for_by_name(const Plan& plan, const Variant& variant) {
    const auto holds_name = [&](const ProjectFile& file) {
        return file.text.find('"' + variant.name.text + '"') != std::string::npos ||
               file.text.find('"' + variant.label() + '"') != std::string::npos;
    };
    return std::ranges::any_of(plan.application.code.sources, [&](const Source& source) {
        return source.is_compiled && std::ranges::any_of(plan.units[source.unit].files, holds_name);
    });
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
    mark(plan, plan.application.code, false);
    for (const Interface& interface : plan.application.interfaces) {
        mark(plan, interface.training_code, false);
        for (const Variant& variant : interface.variants) {
            mark(plan, variant.code, false);
        }
    }
    for (const Entry& entry : plan.entries) {
        plan.units[entry.unit].is_dropped = false;
    }
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (std::size_t index = 0; index < plan.units.size(); ++index) {
            if (plan.units[index].is_dropped && std::ranges::any_of(plan.units, [&](const Unit& user) {
                    return !user.is_dropped && is_needed_by(plan, index, user);
                })) {
                plan.units[index].is_dropped = false;
                has_grown = true;
            }
        }
    }
}

}  // namespace tutti::tool
