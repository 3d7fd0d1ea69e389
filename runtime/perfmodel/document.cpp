#include "perfmodel/document.hpp"

#include <nlohmann/json.hpp>

namespace tutti::runtime {
namespace {

using Json = nlohmann::json;

constexpr int format_version = 1;

Cell parse_cell(const Json& json, const Subject& subject) {
    const auto at = json.at("at").get<std::vector<double>>();
    const std::size_t sizes = std::min(subject.sizes.size(), Point::most_sizes);
    Cell cell;
    cell.samples = json.at("seconds").get<std::vector<Seconds>>();
    cell.warmth = json.value("cold", false) ? Warmth::cold : Warmth::warm;
    cell.demand = {json.value("flops", 0.0), json.value("bytes", 0.0), json.value("single", false)};
    const auto plausible = [](Seconds seconds) { return seconds > 1e-12 && seconds < 1e9; };
    if (at.size() != sizes + subject.hints.size() || cell.samples.empty() || cell.demand.flops < 0 ||
        cell.demand.bytes < 0 || !std::ranges::all_of(cell.samples, plausible)) {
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
        json["seconds"].push_back(to_four_digits(seconds));
    }
    if (cell.warmth == Warmth::cold) {
        json["cold"] = true;
    }
    for (const auto& [name, amount] : {std::pair("flops", cell.demand.flops), {"bytes", cell.demand.bytes}}) {
        if (amount > 0) {
            json[name] = to_four_digits(amount);
        }
    }
    if (cell.demand.flops > 0 && cell.demand.is_single_precision) {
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
    try {
        const Json json = Json::parse(text);
        if (json.at("format").get<int>() > format_version) {
            throw NewerFormat("a newer Tutti wrote it");
        }
        Document document = {
            {json.value("interface", ""), json.value("variant", ""), json.value("fingerprint", ""),
             json.at("context"), json.value("hints", std::vector<std::string>())},
            {},
            json.value("fault", "")};
        for (const Json& entry : json.at("models")) {
            const ModelKey key{entry.at("device"), entry.at("activity"), entry.at("threads"),
                               entry.value("category", "")};
            if (key.threads < 1) {
                throw Damaged("it holds an impossible thread count");
            }
            Model& model = document.models[key];
            model.runs_since_change = std::clamp(entry.value("runs", 0), 0, Model::runs_to_prove);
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
