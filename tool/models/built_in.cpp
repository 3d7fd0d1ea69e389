#include "models/built_in.hpp"

#include <fmt/core.h>

#include "compose/drop.hpp"
#include "models/bundle.hpp"
#include "models/layout.hpp"
#include "models/losers.hpp"
#include "support/machine_key.hpp"

namespace tutti::tool {
namespace {

namespace fs = std::filesystem;

/// From a TUTTI_HOME, its folder of models, one machine's folder, or an export.
Collection read_any(const Path& path) {
    if (!fs::is_directory(path)) {
        return read_export(path);
    }
    const Path folder = path.has_filename() ? path : path.parent_path();
    if (Collection found = read_store(folder / "models");
        !found.empty() || fs::is_directory(folder / "cache")) {
        return found;
    }
    const auto is_usable = [](const Stored& one) { return one.trouble.empty(); };
    Collection unusable;
    for (const auto& read : {read_machine, read_store}) {
        Collection found = read(folder);
        if (std::ranges::any_of(found, is_usable)) {
            return found;
        }
        std::ranges::move(found, std::back_inserter(unusable));
    }
    return unusable;
}

Collection one_machine_of(Collection collection, const Options& options) {
    const Path& path = options.models;
    const std::string wanted = options.platform ? options.platform->machine : runtime::machine_key();
    const Words machines = machines_in(collection);
    if (machines.size() > 1 && !contains(machines, wanted)) {
        throw std::runtime_error(printable(
            fmt::format("'{}' holds models of several machines, but not of {}: {}; {}", shown(path),
                        options.platform ? "the platform" : "this one", joined(machines, ", "),
                        fs::is_directory(path) ? "name the folder of one" : "export one with --machine")));
    }
    return machines.size() > 1 ? of_machine(std::move(collection), wanted) : collection;
}

/// A folder's time changes when a file arrives in it.
void watch(Plan& plan, const Collection& collection) {
    const Path& path = plan.options.models;
    if (!fs::is_directory(path)) {
        plan.model_inputs.insert(path);
        return;
    }
    for (const Stored& one : collection) {
        const Path folder = one.file.parent_path();
        plan.model_inputs.insert(one.is_of_links() ? folder : folder.parent_path());
        if (one.trouble.empty() &&
            (one.is_of_links() ||
             std::ranges::any_of(plan.application.interfaces, [&](const Interface& interface) {
                 return interface.name.text == name_in(one.subject().interface);
             }))) {
            plan.model_inputs.insert({one.file, folder});
        }
    }
}

void embed(Plan& plan, const Stored& one) {
    plan.built_in.push_back(
        {one.subject().interface, one.subject().variant, one.code_hash(), runtime::render(one.document)});
}

/// The names of variants, by what is to be said of them.
struct Findings {
    std::map<std::string, Words> without_models;
    std::map<std::string, Words> dropped;
    Words with_several_builds;
    std::map<std::string, Words> unvaried;  ///< parameters, by interface
    bool has_match = false;
};

void take_in(Plan& plan, Interface& interface, const Collection& collection, Findings& findings) {
    std::vector<Match> matches;
    std::vector<bool> spared;
    for (const Variant& variant : interface.variants) {
        matches.push_back(match_of(collection, plan, interface, variant));
        spared.push_back(plan.options.drops_losers && is_asked_for_by_name(plan, variant));
    }
    std::map<std::size_t, std::string> losers;
    if (plan.options.drops_losers) {
        const Words unvaried = unvaried_values(interface, matches);
        if (unvaried.empty()) {
            losers = losers_of(interface, matches, spared);
        } else if (interface.variants.size() > 1) {
            findings.unvaried[interface.name.text] = unvaried;
        }
    }
    Words labels;
    for (std::size_t index = 0; index < matches.size(); ++index) {
        const Match& match = matches[index];
        const std::string label = interface.variants[index].label();
        findings.has_match = findings.has_match || !match.current.empty();
        if (losers.contains(index)) {
            findings.dropped[losers[index]].push_back(label);
            labels.push_back(label);
            continue;
        }
        if (match.current.empty()) {
            findings.without_models[match.standing()].push_back(label);
        }
        if (match.has_other_flags) {
            findings.with_several_builds.push_back(label);
        }
        for (const auto& entry : match.current) {
            embed(plan, *entry.second);
        }
    }
    drop_variants(plan, interface, labels);
}

void report(const Findings& findings, const Path& path, Diagnostics& diagnostics) {
    for (const auto& [standing, names] : findings.without_models) {
        diagnostics.warning(
            {}, fmt::format("no model is built in for {}: {}", joined(names, ", "),
                            standing == "stale" ? "stale, since the code or its flags changed; train again"
                                                : "untrained; 'tutti train' makes models"));
    }
    if (!findings.has_match) {
        diagnostics.error(
            {},
            fmt::format("no model in '{}' is for this program as it is now; train it, or leave out --models",
                        shown(path)));
    }
    if (!findings.with_several_builds.empty()) {
        diagnostics.note(
            {}, fmt::format("taking the latest full model of {}: there are some for other flags to make",
                            joined(findings.with_several_builds, ", ")));
    }
    for (const auto& [interface, names] : findings.unvaried) {
        diagnostics.note(
            {}, fmt::format("every variant of {} stays: only one value of '{}' was trained; give it a range",
                            interface, joined(names, "', '")));
    }
    for (const auto& [reason, names] : findings.dropped) {
        diagnostics.note({}, fmt::format("leaving out {}: {}", joined(names, ", "), reason));
    }
}

}  // namespace

void build_in_models(Plan& plan, Diagnostics& diagnostics) {
    const Path& path = plan.options.models;
    if (path.empty()) {
        return;
    }
    const Collection collection = one_machine_of(read_any(path), plan.options);
    for (const Stored& one : collection) {
        if (!one.trouble.empty()) {
            diagnostics.warning({},
                                printable(fmt::format("'{}' is not used: {}", shown(one.file), one.trouble)));
        } else if (one.is_of_links()) {
            embed(plan, one);
        }
    }
    Findings findings;
    for (Interface& interface : plan.application.interfaces) {
        take_in(plan, interface, collection, findings);
    }
    drop_unused_units(plan);
    watch(plan, collection);
    report(findings, path, diagnostics);
    if (plan.options.drops_losers && findings.has_match && findings.dropped.empty()) {
        diagnostics.note(
            {}, "every variant stays: each may win, is needed, or is not trained over its whole range");
    }
}

}  // namespace tutti::tool
