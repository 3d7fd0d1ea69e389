#include "probe/description_file.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/files.hpp"
#include "support/json_checks.hpp"
#include "support/notice.hpp"

namespace tutti::runtime {
namespace {

using Json = nlohmann::json;

constexpr int format_version = 1;
constexpr const char* kind_of_file = "tutti platform";
/// Constraints take most numbers as 64-bit integers.
constexpr double largest_number = 1e18;

/// Counts stay whole. Of a measurement, further digits would be noise.
Json to_json(double value) {
    const double kept =
        value == std::floor(value) ? value : Json::parse(fmt::format("{:.4g}", value)).get<double>();
    return kept == std::floor(kept) ? Json(static_cast<std::int64_t>(kept)) : Json(kept);
}

Json to_json(const Numbers& numbers) {
    Json json = Json::object();
    for (const auto& [name, value] : numbers) {
        json[name] = to_json(value);
    }
    return json;
}

Json to_json(const Table& table) {
    Json json = {{"group", table.group}, {"name", table.name},       {"title", table.title},
                 {"unit", table.unit},   {"columns", table.columns}, {"rows", Json::array()}};
    for (const Table::Row& row : table.rows) {
        Json entry = {{"label", row.label}, {"median", Json::array()}, {"spread", Json::array()}};
        for (const std::optional<Figure>& figure : row.figures) {
            entry["median"].push_back(figure ? to_json(figure->median) : Json());
            entry["spread"].push_back(figure ? to_json(figure->spread) : Json());
        }
        json["rows"].push_back(std::move(entry));
    }
    if (!table.note.empty()) {
        json["note"] = table.note;
    }
    return json;
}

template <class Item>
Json list_of(const std::vector<Item>& items) {
    Json json = Json::array();
    for (const Item& item : items) {
        json.push_back(to_json(item));
    }
    return json;
}

Json json_of_unit(const Unit& unit) {
    Json json = to_json(unit.numbers);
    json["name"] = unit.name;
    json["tables"] = list_of(unit.tables);
    if (!unit.faults.empty()) {
        json["faults"] = unit.faults;
    }
    return json;
}

double parse_number(const Json& json, const std::string& name) {
    if (!json.is_number() || json.get<double>() < 0 || json.get<double>() > largest_number) {
        throw Damaged(fmt::format("'{}' must be a number from 0 to {}", name, largest_number));
    }
    return json.get<double>();
}

/// Every member that is not one of `others`.
Numbers parse_numbers(const Json& json, std::initializer_list<std::string_view> others = {}) {
    Numbers numbers;
    for (const auto& [name, value] : json.get_ref<const Json::object_t&>()) {
        if (std::ranges::find(others, name) == others.end()) {
            numbers[name] = parse_number(value, name);
        }
    }
    return numbers;
}

/// A list that is left out is empty.
const Json::array_t& items_of(const Json& json, const char* name) {
    static const Json::array_t none;
    const auto found = json.find(name);
    if (found != json.end() && !found->is_array()) {
        throw Damaged(fmt::format("'{}' must be a list", name));
    }
    return found != json.end() ? found->get_ref<const Json::array_t&>() : none;
}

Table parse_table(const Json& json) {
    Table table = {json.at("group"),      json.at("name"),    json.at("title"),
                   json.at("unit"),       json.at("columns"), {},
                   json.value("note", "")};
    for (const Json& entry : items_of(json, "rows")) {
        Table::Row& row = table.rows.emplace_back();
        row.label = entry.at("label");
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const Json& median = entry.at("median").at(column);
            row.figures.push_back(
                median.is_null()
                    ? std::nullopt
                    : std::optional(Figure{parse_number(median, "median"),
                                           parse_number(entry.at("spread").at(column), "spread")}));
        }
    }
    return table;
}

void parse_unit(const Json& json, Unit& unit) {
    unit.name = json.value("name", "");
    unit.numbers =
        parse_numbers(json, {"name", "tables", "faults", "features", "packages", "caches", "kind", "type"});
    for (const Json& table : items_of(json, "tables")) {
        unit.tables.push_back(parse_table(table));
    }
    unit.faults = json.value("faults", std::vector<std::string>());
}

Cpu parse_cpu(const Json& json) {
    Cpu cpu;
    parse_unit(json, cpu);
    cpu.features = json.value("features", std::vector<std::string>());
    for (const Json& package : items_of(json, "packages")) {
        cpu.packages.push_back(parse_numbers(package));
    }
    for (const Json& cache : items_of(json, "caches")) {
        cpu.caches.push_back(parse_numbers(cache));
    }
    return cpu;
}

Device parse_device(const Json& json) {
    Device device;
    parse_unit(json, device);
    device.kind = json.at("kind");
    device.type = json.value("type", "gpu");
    if (device.kind != "cuda" && device.kind != "opencl") {
        throw Damaged(R"(a device's 'kind' must be "cuda" or "opencl")");
    }
    if (device.type != "gpu" && device.type != "cpu" && device.type != "accelerator") {
        throw Damaged(R"(a device's 'type' must be "gpu", "cpu" or "accelerator")");
    }
    return device;
}

Description parse_json(const Json& json) {
    if (!json.is_object() || json.value("kind", Json()) != kind_of_file) {
        throw Damaged("it is no platform description, which `tutti probe --json` prints");
    }
    if (parse_number(json.at("format"), "format") > format_version) {
        throw NewerFormat("a newer Tutti wrote it");
    }
    Description description;
    description.machine = json.value("machine", "");
    description.cpu = parse_cpu(json.at("cpu"));
    for (const Json& bytes : items_of(json, "memory_node_bytes")) {
        description.memory_node_bytes.push_back(parse_number(bytes, "memory_node_bytes"));
    }
    if (description.fact("memory.bytes") > largest_number) {
        throw Damaged(fmt::format("'memory_node_bytes' must add up to {} at most", largest_number));
    }
    for (const Json& device : items_of(json, "devices")) {
        description.devices.push_back(parse_device(device));
    }
    description.libraries = json.value("libraries", Libraries());
    return description;
}

}  // namespace

Description parse_description(const std::string& text) {
    if (is_nested_too_deeply(text)) {
        throw Damaged("its brackets are nested too deeply");
    }
    try {
        return parse_json(Json::parse(text));
    } catch (const Json::exception& fault) {
        const std::string_view reason = fault.what();
        throw Damaged(fmt::format("it is damaged: {}", reason.substr(reason.find("] ") + 2, 200)));
    }
}

std::string render(const Description& description) {
    Json json = {{"kind", kind_of_file},
                 {"format", format_version},
                 {"machine", description.machine},
                 {"cpu", json_of_unit(description.cpu)},
                 {"memory_node_bytes", list_of(description.memory_node_bytes)},
                 {"devices", Json::array()},
                 {"libraries", description.libraries}};
    json["cpu"]["features"] = description.cpu.features;
    json["cpu"]["packages"] = list_of(description.cpu.packages);
    json["cpu"]["caches"] = list_of(description.cpu.caches);
    for (const Device& device : description.devices) {
        Json& entry = json["devices"].emplace_back(json_of_unit(device));
        entry["kind"] = device.kind;
        entry["type"] = device.type;
    }
    return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::filesystem::path path_of_description(const std::filesystem::path& home, const std::string& machine) {
    return home / "platforms" / (machine + ".json");
}

std::optional<Description> stored_description(const std::filesystem::path& home, const std::string& machine) {
    const std::filesystem::path path = path_of_description(home, machine);
    try {
        if (const std::optional<std::string> text = home.empty() ? std::nullopt : read_file(path)) {
            return parse_description(*text);
        }
    } catch (const std::runtime_error& fault) {
        notice(fmt::format("the platform description {} is not used: {}", path.string(), fault.what()));
    }
    return std::nullopt;
}

}  // namespace tutti::runtime
