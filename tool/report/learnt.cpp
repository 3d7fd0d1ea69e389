#include "report/learnt.hpp"

#include <fmt/core.h>

#include "probe/description_file.hpp"
#include "support/machine_key.hpp"
#include "support/settings.hpp"

namespace tutti::tool::report {
namespace {

void add_variant(const Stored& file, LearntComponent& component) {
    const runtime::Subject& subject = file.subject();
    if (!file.document.fault.empty()) {
        component.faults[subject.variant] = file.document.fault;
    }
    std::vector<Comparison>& all = component.comparisons;
    for (const auto& [key, model] : file.document.models) {
        if (key.activity != "run" || model.cells().empty()) {
            continue;
        }
        // Variants from before and after a change of interface do not compare.
        const auto found = std::ranges::find_if(all, [&, &category = key.category](const Comparison& one) {
            return one.category == category && one.table.subject().sizes == subject.sizes &&
                   one.table.subject().hints == subject.hints;
        });
        Comparison& comparison =
            found != all.end() ? *found : all.emplace_back(Comparison{key.category, Table(subject, {})});
        comparison.table.add({subject.variant, key.device, file.document.fault.empty()}, key.threads, model);
        comparison.points += model.cells().size();
    }
}

void add_copies(const Stored& file, std::optional<Table>& copies) {
    for (const auto& [key, model] : file.document.models) {
        if (!key.activity.ends_with("task") && !model.cells().empty()) {
            (copies ? *copies : copies.emplace(file.subject(), Context()))
                .add({key.activity, key.device}, key.threads, model);
        }
    }
}

}  // namespace

Learnt learnt_from(const Collection& collection) {
    Learnt learnt;
    for (const Stored* file : files_to_show(collection)) {
        if (!file->is_of_links()) {
            add_variant(*file, learnt.components[file->subject().interface]);
        }
    }
    for (auto& entry : learnt.components) {
        std::ranges::sort(entry.second.comparisons, [](const Comparison& one, const Comparison& other) {
            return std::tie(other.points, one.category) < std::tie(one.points, other.category);
        });
    }
    for (const Stored& file : collection) {
        if (!file.trouble.empty()) {
            learnt.troubles.push_back(fmt::format("{} is not used: {}", file.file.string(), file.trouble));
        } else if (file.subject() == runtime::links_subject()) {
            add_copies(file, learnt.copies);
        }
    }
    return learnt;
}

Learnt read_learnt(const std::string& machine, const std::optional<Trace>& trace) {
    const std::string wanted = !machine.empty()                   ? machine
                               : trace && !trace->machine.empty() ? trace->machine
                                                                  : runtime::machine_key();
    const Path home = runtime::Settings::from_environment().home;
    // A name from a trace must not lead out of the store.
    const auto is_plain = [](const std::string& name) { return name.find('/') == std::string::npos; };
    const std::optional<runtime::Description> platform =
        is_plain(wanted) ? runtime::stored_description(home, wanted) : std::nullopt;
    Collection collection = home.empty() ? Collection() : read_store(own_store());
    Words machines = machines_in(collection);
    if (contains(machines, wanted) || (!machine.empty() && !platform)) {
        collection = of_machine(std::move(collection), wanted);
    } else {
        collection.clear();
    }
    std::erase(machines, wanted);

    Learnt learnt = learnt_from(collection);
    learnt.machine = wanted;
    learnt.store = home.empty() ? "TUTTI_HOME, which is not set" : home.string();
    learnt.other_machines = machines;
    learnt.platform = platform;
    return learnt;
}

}  // namespace tutti::tool::report
