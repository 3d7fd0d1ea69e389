#include "perfmodel/store.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <utility>

#include "support/files.hpp"
#include "support/notice.hpp"

namespace tutti::runtime {
namespace {

using Json = nlohmann::json;

constexpr int format_version = 1;

struct NewerFormat : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Damaged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

Model::Cell parse_cell(const Json& json, std::size_t axes) {
    Model::Cell cell;
    cell.at = Point::of(json.at("at").get<std::vector<double>>());
    cell.samples = json.at("seconds").get<std::vector<Seconds>>();
    cell.warmth = json.value("cold", false) ? Warmth::cold : Warmth::warm;
    const auto plausible = [](Seconds seconds) { return seconds > 1e-12 && seconds < 1e9; };
    if (cell.at.axes != axes || cell.samples.empty() || !std::ranges::all_of(cell.samples, plausible)) {
        throw Damaged("it holds an impossible sample");
    }
    return cell;
}

ModelSet parse(const std::string& text, const ModelFile& file) {
    ModelSet models;
    try {
        const Json json = Json::parse(text);
        if (json.at("format").get<int>() > format_version) {
            throw NewerFormat("a newer Tutti wrote it");
        }
        const std::size_t context_axes = std::min(file.context.size(), Point::most_axes);
        for (const Json& entry : json.at("models")) {
            const ModelKey key{entry.at("device"), entry.at("activity"), entry.at("threads")};
            if (key.threads < 1) {
                throw Damaged("it holds an impossible thread count");
            }
            for (const Json& cell : entry.at("cells")) {
                models[key].restore(parse_cell(cell, context_axes));
            }
        }
    } catch (const Json::exception&) {
        throw Damaged("it is damaged");
    }
    return models;
}

Json to_json(const Model::Cell& cell) {
    Json json = {{"at", Json::array()}, {"seconds", cell.samples}};
    for (std::size_t axis = 0; axis < cell.at.axes; ++axis) {
        json["at"].push_back(std::round(std::exp2(cell.at.octaves[axis]) * 1e3) / 1e3);
    }
    if (cell.warmth == Warmth::cold) {
        json["cold"] = true;
    }
    return json;
}

std::string render(const ModelSet& models, const ModelFile& file) {
    Json json = {{"format", format_version}, {"context", file.context}, {"models", Json::array()}};
    for (const auto& [key, model] : models) {
        Json entry = {{"device", key.device}, {"activity", key.activity}, {"threads", key.threads}};
        entry["cells"] = Json::array();
        for (const Model::Cell& cell : model.cells()) {
            entry["cells"].push_back(to_json(cell));
        }
        json["models"].push_back(std::move(entry));
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool has_unsaved(const ModelSet& models) {
    return std::ranges::any_of(models, [](const auto& entry) {
        return std::ranges::any_of(entry.second.cells(),
                                   [](const Model::Cell& cell) { return cell.unsaved > 0; });
    });
}

void add_unsaved(const ModelSet& from, ModelSet& to) {
    for (const auto& [key, model] : from) {
        for (const Model::Cell& cell : model.cells()) {
            for (const Seconds seconds : std::span(cell.samples).last(cell.unsaved)) {
                to[key].add(cell.at, seconds, cell.warmth);
            }
        }
    }
}

}  // namespace

ModelSet Store::load(const ModelFile& file) const {
    const std::filesystem::path path = folder_ / file.path;
    try {
        const std::optional<std::string> text = folder_.empty() ? std::nullopt : read_file(path);
        return text ? parse(*text, file) : ModelSet();
    } catch (const std::runtime_error& fault) {
        notice(fmt::format("the model {} is not used: {}", path.string(), fault.what()));
        return {};
    }
}

bool Store::save(const ModelFile& file, ModelSet& models) {
    if (!has_unsaved(models)) {
        return true;
    }
    const std::filesystem::path path = folder_ / file.path;
    try {
        if (folder_.empty()) {
            throw std::runtime_error("there is no home folder");
        }
        const LockedFolder folder(path.parent_path());
        const std::optional<std::string> text = read_file(path);
        ModelSet merged;
        try {
            merged = text ? parse(*text, file) : models;
            if (text) {
                add_unsaved(models, merged);
            }
        } catch (const Damaged&) {
            merged = models;
        }
        folder.replace(path.filename(), render(merged, file));
    } catch (const NewerFormat&) {
        return false;
    } catch (const std::runtime_error& fault) {
        if (!std::exchange(told_unwritable_, true)) {
            notice(fmt::format("what this run learnt is not kept ({}); set TUTTI_HOME to a writable folder",
                               fault.what()));
        }
        return false;
    }
    for (auto& entry : models) {
        entry.second.mark_saved();
    }
    return true;
}

}  // namespace tutti::runtime
