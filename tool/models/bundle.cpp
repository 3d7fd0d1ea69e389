#include "models/bundle.hpp"

#include <fmt/core.h>

#include <set>

#include "models/layout.hpp"
#include "support/json_checks.hpp"

namespace tutti::tool {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr const char* export_kind = "tutti models";
constexpr int export_format = 1;
constexpr std::uintmax_t largest_mebibytes = 64;
constexpr std::uintmax_t largest_bytes = largest_mebibytes << 20U;
constexpr const char* no_export = "it is not an export; 'tutti models export' makes one";

Json parse_export(const Path& file) {
    if (!fs::is_regular_file(file)) {
        throw std::runtime_error(fs::exists(file) ? "it is not a plain file" : "there is no such file");
    }
    if (fs::file_size(file) > largest_bytes) {
        throw std::runtime_error(
            fmt::format("it is larger than the {} MiB that an export may be", largest_mebibytes));
    }
    const std::string text = read_file(file);
    if (runtime::is_nested_too_deeply(text)) {
        throw std::runtime_error(no_export);
    }
    Json json;
    try {
        json = Json::parse(text);
    } catch (const Json::parse_error& fault) {
        throw std::runtime_error(
            fmt::format("it is cut short, or is not JSON in UTF-8, at byte {}", fault.byte));
    } catch (const Json::exception&) {
        throw std::runtime_error("it holds an impossible number");
    }
    if (!json.is_object() || json["kind"] != export_kind) {
        throw std::runtime_error(no_export);
    }
    if (!json["format"].is_number()) {
        throw std::runtime_error("its format is not a number");
    }
    if (json["format"] > export_format) {
        throw std::runtime_error("a newer Tutti wrote it");
    }
    return json;
}

bool is_machine_name(const std::string& name) {
    return !name.empty() && name.size() <= 100 && name[0] != '.' &&
           std::ranges::all_of(name, [](unsigned char letter) {
               return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
           });
}

Stored parse_entry(const Json& entry, const Path& file) {
    try {
        Stored stored = {entry.at("machine"), file, runtime::parse_document(entry.at("content").dump())};
        const Json& changed = entry.at("changed_ns");
        if (!changed.is_number() || changed < 0 || changed > 9e18) {
            throw std::runtime_error("its time is impossible");
        }
        stored.changed_ns = changed;
        if (!is_machine_name(stored.machine)) {
            throw std::runtime_error(
                fmt::format("'{}' is no name for a machine", printable(stored.machine.substr(0, 100))));
        }
        if (place_of(stored.subject()).empty()) {
            throw std::runtime_error("its names and context are neither a variant's nor those of links");
        }
        return stored;
    } catch (const Json::exception&) {
        throw std::runtime_error("its machine, changed_ns or content is missing, or of the wrong type");
    }
}

Collection parse_entries(const Json& json, const Path& file) {
    if (!json.contains("files") || !json["files"].is_array()) {
        throw std::runtime_error(no_export);
    }
    Collection collection;
    std::set<Path> places;
    for (const Json& entry : json["files"]) {
        try {
            Stored stored = parse_entry(entry, file);
            if (!places.insert(stored.machine / place_of(stored.subject())).second) {
                throw std::runtime_error("it repeats an earlier one");
            }
            collection.push_back(std::move(stored));
        } catch (const std::runtime_error& fault) {
            throw std::runtime_error(fmt::format("entry {}: {}", collection.size() + 1, fault.what()));
        }
    }
    return collection;
}

}  // namespace

Collection read_export(const Path& file) {
    try {
        return parse_entries(parse_export(file), file);
    } catch (const std::runtime_error& fault) {
        throw std::runtime_error(fmt::format("cannot take models from '{}': {}", shown(file), fault.what()));
    }
}

void write_export(const Path& file, const Collection& collection) {
    try {
        if (fs::exists(fs::symlink_status(file))) {
            parse_export(file);
        }
    } catch (const std::runtime_error&) {
        throw std::runtime_error(fmt::format(
            "'{}' is not an export of this Tutti, and would be overwritten; name another file", shown(file)));
    }
    // A line for each file keeps differences small under version control.
    Words lines;
    for (const Stored& one : collection) {
        if (!is_machine_name(one.machine)) {
            throw std::runtime_error(
                fmt::format("'{}' is no name for a machine; rename its folder", printable(one.machine)));
        }
        lines.push_back(fmt::format(R"({{"machine": "{}", "changed_ns": {}, "content": {}}})", one.machine,
                                    std::max<std::int64_t>(one.changed_ns, 0),
                                    trimmed(runtime::render(one.document))));
    }
    const std::string text = fmt::format("{{\"kind\": \"{}\", \"format\": {}, \"files\": [\n{}\n]}}\n",
                                         export_kind, export_format, joined(lines, ",\n"));
    if (text.size() > largest_bytes) {
        throw std::runtime_error(
            fmt::format("the export would exceed {} MiB; name fewer interfaces", largest_mebibytes));
    }
    replace_file(fs::is_symlink(file) ? fs::canonical(file) : file, text);
}

}  // namespace tutti::tool
