#include "perfmodel/document.hpp"

#include "support/json_checks.hpp"

namespace tutti::runtime {
namespace {

using Json = nlohmann::json;

constexpr int format_version = 1;

// What is written keeps within these too, or one odd sample would cost the whole file.
constexpr Seconds shortest_time = 1e-12;
constexpr Seconds longest_time = 1e9;
constexpr double least_demand = 1e-30;
constexpr double most_demand = 1e30;

Cell parse_cell(const Json& json, const Subject& subject) {
    const auto at = json.at("at").get<std::vector<double>>();
    const std::size_t sizes = std::min(subject.sizes.size(), Point::most_sizes);
    Cell cell;
    cell.samples = json.at("seconds").get<std::vector<Seconds>>();
    cell.warmth = json.value("cold", false) ? Warmth::cold : Warmth::warm;
    // An absurd count only keeps the sample off the roofline.
    const auto amount_of = [&](const char* name) {
        const double amount = json.value(name, 0.0);
        return amount >= least_demand && amount <= most_demand ? amount : 0;
    };
    cell.demand = {amount_of("flops"), amount_of("bytes"), json.value("single", false)};
    const auto plausible = [](Seconds seconds) {
        return seconds >= shortest_time && seconds <= longest_time;
    };
    if (at.size() != sizes + subject.hints.size() || cell.samples.empty() ||
        !std::ranges::all_of(cell.samples, plausible)) {
        throw Damaged("it holds an impossible sample");
    }
    cell.at = Point::of(std::span(at).first(sizes), std::span(at).subspan(sizes));
    return cell;
}

/// Further digits would be noise, and would treble the file.
double to_four_digits(double value) {
    const double scale = std::pow(10.0, 3 - std::floor(std::log10(value)));
    return std::round(value * scale) / scale;
}

Json to_json(const Cell& cell) {
    Json json = {{"at", Json::array()}, {"seconds", Json::array()}};
    for (std::size_t axis = 0; axis < cell.at.axes; ++axis) {
        const double value = cell.at.value(axis);
        json["at"].push_back(value > 0 && value < 1 ? to_four_digits(value) : std::round(value * 1e3) / 1e3);
    }
    for (const Seconds seconds : cell.samples) {
        json["seconds"].push_back(std::clamp(to_four_digits(seconds), shortest_time, longest_time));
    }
    if (cell.warmth == Warmth::cold) {
        json["cold"] = true;
    }
    for (const auto& [name, amount] : {std::pair("flops", cell.demand.flops), {"bytes", cell.demand.bytes}}) {
        if (amount >= least_demand && amount <= most_demand) {
            json[name] = std::clamp(to_four_digits(amount), least_demand, most_demand);
        }
    }
    if (json.contains("flops") && cell.demand.is_single_precision) {
        json["single"] = true;
    }
    return json;
}

void put_unless_empty(Json& json, const char* name, const std::string& text) {
    if (!text.empty()) {
        json[name] = text;
    }
}

}  // namespace

Document parse_document(const std::string& text) {
    if (is_nested_too_deeply(text)) {
        throw Damaged("its brackets are nested too deeply");
    }
    try {
        const Json json = Json::parse(text);
        if (json.at("format").get<double>() > format_version) {
            throw NewerFormat("a newer Tutti wrote it");
        }
        Document document = {
            {json.value("interface", ""), json.value("variant", ""), json.value("fingerprint", ""),
             json.at("context"), json.value("hints", std::vector<std::string>())},
            {},
            json.value("fault", "")};
        if (document.subject.hints.size() > Point::most_hints) {
            throw Damaged("it names more hints than a model can have");
        }
        for (const Json& entry : json.at("models")) {
            const ModelKey key{entry.at("device"), entry.at("activity"),
                               whole_number(entry.at("threads"), "thread count", 1),
                               entry.value("category", "")};
            Model& model = document.models[key];
            model.runs_since_change =
                static_cast<int>(std::clamp<double>(entry.value("runs", 0.0), 0, Model::runs_to_prove));
            for (const Json& cell : entry.at("cells")) {
                model.restore(parse_cell(cell, document.subject));
            }
        }
        return document;
    } catch (const Json::exception&) {
        throw Damaged("it is damaged");
    }
}

std::string render(const Document& document) {
    const Subject& subject = document.subject;
    Json json = {{"format", format_version},
                 {"context", subject.sizes},
                 {"hints", subject.hints},
                 {"models", Json::array()}};
    put_unless_empty(json, "interface", subject.interface);
    put_unless_empty(json, "variant", subject.variant);
    put_unless_empty(json, "fingerprint", subject.fingerprint);
    put_unless_empty(json, "fault", document.fault);
    for (const auto& [key, model] : document.models) {
        Json entry = {{"device", key.device},
                      {"activity", key.activity},
                      {"threads", key.threads},
                      {"runs", model.runs_since_change},
                      {"cells", Json::array()}};
        put_unless_empty(entry, "category", key.category);
        for (const Cell& cell : model.cells()) {
            entry["cells"].push_back(to_json(cell));
        }
        if (!model.cells().empty()) {
            json["models"].push_back(std::move(entry));
        }
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace tutti::runtime
