#include "perfmodel/built_in.hpp"

#include <fmt/core.h>

#include <mutex>

#include "support/notice.hpp"

#include "support/text.hpp"

namespace tutti::runtime {
namespace {

/// A model with this many warm cells speaks for the sizes between them too.
constexpr std::size_t cells_when_trained = 8;
constexpr double octaves_of_reach = 2;

struct Registry {
    std::mutex mutex;
    std::vector<tutti_models> files;
};

/// Never destroyed, since calls may be made while the program exits.
Registry& registry() {
    static auto* const one = new Registry;
    return *one;
}

Cells warm_cells_of(const Model& model) {
    Cells warm;
    for (const Cell& cell : model.cells()) {
        if (cell.warmth == Warmth::warm) {
            warm.find_or_make(cell.at);
        }
    }
    return warm;
}

bool is_trained(const Cells& warm) {
    return warm.all().size() >= cells_when_trained;
}

bool covers(Cells& warm, const Point& at) {
    if (!is_trained(warm)) {
        return warm.find(at) != nullptr;
    }
    Cells::Near near;
    warm.nearest(at, {&near, 1});
    return near.squared_distance <= octaves_of_reach * octaves_of_reach;
}

void fill_model(Model& own, const Model& built_in, bool is_same_device) {
    Cells warm = warm_cells_of(own);
    for (Cell cell : built_in.cells()) {
        if (!covers(warm, cell.at)) {
            // A lone sample leaves a cell unsettled, so that this device is timed there.
            cell.samples = is_same_device ? cell.samples : std::vector{cell.typical};
            own.restore(std::move(cell));
        }
    }
    if (is_same_device) {
        own.runs_since_change = std::max(own.runs_since_change, built_in.runs_since_change);
    }
}

/// The device itself, or else the best trained of its kind. Empty if there is none.
std::string stand_in_for(const std::string& device, const ModelSet& models) {
    std::map<std::string, std::size_t> cells_by_device;
    for (const auto& [key, model] : models) {
        if (kind_of_device(key.device) == kind_of_device(device)) {
            cells_by_device[key.device] += model.cells().size();
        }
    }
    if (cells_by_device.empty() || cells_by_device.contains(device)) {
        return cells_by_device.empty() ? "" : device;
    }
    return std::ranges::max_element(cells_by_device, {}, [](const auto& entry) { return entry.second; })
        ->first;
}

}  // namespace

void register_built_in(std::span<const tutti_models> files) {
    const std::lock_guard lock(registry().mutex);
    registry().files.insert(registry().files.end(), files.begin(), files.end());
}

bool has_built_in_models() {
    const std::lock_guard lock(registry().mutex);
    return !registry().files.empty();
}

std::optional<Document> built_in_for(const Subject& subject) {
    const std::lock_guard lock(registry().mutex);
    for (const tutti_models& file : registry().files) {
        if (subject.interface != file.interface || subject.variant != file.variant ||
            !subject.fingerprint.starts_with(file.fingerprint)) {
            continue;
        }
        try {
            Document document = parse_document(joined_pieces(file.text));
            if (document.subject.sizes == subject.sizes && document.subject.hints == subject.hints) {
                return document;
            }
        } catch (const std::runtime_error& fault) {
            notice(fmt::format("the built-in model of '{}' is not used: {}",
                               subject.variant.empty() ? "links" : subject.variant, fault.what()));
        }
    }
    return std::nullopt;
}

void fill_gaps(Document& own, const Document& built_in, const std::vector<std::string>& devices) {
    // A variant that has since been trained here without a fault has cleared its name.
    if (own.fault.empty() && std::ranges::none_of(own.models, [](const auto& entry) {
            return is_trained(warm_cells_of(entry.second));
        })) {
        own.fault = built_in.fault;
    }
    for (auto device = devices.begin(); device != devices.end(); ++device) {
        const bool is_repeat = std::find(devices.begin(), device, *device) != device;
        const std::string source = stand_in_for(*device, built_in.models);
        for (const auto& [key, model] : built_in.models) {
            if (!is_repeat && key.device == source) {
                fill_model(own.models[{*device, key.activity, key.threads, key.category}], model,
                           source == *device);
            }
        }
    }
}

std::string kind_of_device(const std::string& device) {
    return device.substr(0, device.find(':'));
}

}  // namespace tutti::runtime
