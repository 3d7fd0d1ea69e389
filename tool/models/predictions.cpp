#include "models/predictions.hpp"

#include <fmt/core.h>

#include "models/layout.hpp"
#include "models/shares.hpp"
#include "models/table.hpp"

namespace tutti::tool {
namespace {

using runtime::Subject;

/// Returns those of its names that are of categories.
Words check_names(const std::vector<const Stored*>& files, const Context& context) {
    Words known;
    Words of_categories;
    for (const Stored* one : files) {
        for (const Words& names : {one->subject().sizes, one->subject().hints}) {
            std::ranges::for_each(names, [&](const std::string& name) { add_once(known, name); });
        }
        for (const auto& entry : one->document.models) {
            for (const auto& value : values_in(entry.first.category)) {
                add_once(known, value.first);
                add_once(of_categories, value.first);
            }
        }
    }
    for (const auto& [name, value] : context) {
        if (!contains(known, name)) {
            throw std::runtime_error(printable(fmt::format(
                "the models do not depend on '{}'{}", name,
                suggestion(name, known,
                           known.empty() ? "leave out --at" : "they depend on " + joined(known, ", ")))));
        }
    }
    std::erase_if(of_categories, [&](const std::string& name) { return !context.contains(name); });
    return of_categories;
}

void print_remarks(const Collection& collection, const std::vector<const Stored*>& files) {
    for (const Stored& one : collection) {
        if (!one.trouble.empty()) {
            print_rows({{fmt::format("{} is not used: {}", one.file.filename().string(), one.trouble)}}, "");
        } else if (!one.document.fault.empty() && std::ranges::count(files, &one) > 0) {
            print_rows(
                {{fmt::format("{} failed in training: {}", one.subject().variant, one.document.fault)}}, "");
        }
    }
}

/// By heading, and then by context, since variants from before and after a change of interface do not
/// compare.
using Tables = std::map<std::tuple<std::string, Words, Words>, Table>;

Table& table_in(Tables& tables, const std::string& heading, const Subject& subject, const Context& context) {
    return tables.try_emplace({heading, subject.sizes, subject.hints}, subject, context).first->second;
}

void print_tables(Tables& tables) {
    for (auto& [key, table] : tables) {
        fmt::print("{}\n", printable(std::get<0>(key)));
        table.print();
        fmt::print("\n");
    }
}

}  // namespace

void print_predictions(const Collection& collection, const Context& context,
                       const std::optional<runtime::Description>& platform) {
    const std::vector<const Stored*> files = files_to_show(collection);
    const Words fixed_categories = check_names(files, context);
    Tables tables;
    for (const Stored* one : files) {
        for (const auto& [key, model] : one->document.models) {
            Context values = values_in(key.category);
            if (model.cells().empty() || std::ranges::any_of(fixed_categories, [&](const std::string& name) {
                    return values[name] != context.at(name);
                })) {
                continue;
            }
            const bool runs = key.activity == "run";
            table_in(tables, joined({one->subject().interface, key.category}, " with "), one->subject(),
                     context)
                .add({joined({one->subject().variant, runs ? "" : key.activity}, " "), key.device,
                      runs && one->document.fault.empty()},
                     key.threads, model);
        }
    }
    print_tables(tables);
    if (platform) {
        std::map<std::string, std::vector<const Stored*>> instances;
        for (const Stored* one : files) {
            instances[one->subject().interface].push_back(one);
        }
        for (const auto& entry : instances) {
            print_shares(entry.second, context, *platform);
        }
    }
    print_remarks(collection, files);
    fmt::print("{}\n", tables.empty() ? "There are no samples to show."
                                      : "* fastest, before copies   ~ a guess   (4t) best with 4 threads");
    if (!tables.empty() && !platform) {
        fmt::print("After 'tutti probe', this also shows each variant's share of its device's roofline.\n");
    }
}

void print_links(const Collection& collection, const Context& context) {
    std::vector<const Stored*> files;
    for (const Stored& one : collection) {
        if (one.is_of_links() && one.points() > 0) {
            files.push_back(&one);
        }
    }
    if (files.empty()) {
        throw std::runtime_error("no copy or task has been timed; 'tutti train' does that");
    }
    check_names(files, context);
    Tables tables;
    for (const Stored* one : files) {
        for (const auto& [key, model] : one->document.models) {
            const char* heading = one->subject() != runtime::links_subject() ? "round trips"
                                  : key.activity.ends_with("task")           ? "tasks"
                                                                             : "copies";
            if (!model.cells().empty()) {
                table_in(tables, heading, one->subject(), context)
                    .add({key.activity, key.device}, key.threads, model);
            }
        }
    }
    print_tables(tables);
    fmt::print("~ a guess\n");
}

}  // namespace tutti::tool
