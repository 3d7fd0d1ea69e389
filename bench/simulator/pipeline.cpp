#include "pipeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace simulator {
namespace {

using nlohmann::json;

constexpr double cannot_run = std::numeric_limits<double>::infinity();
constexpr int most_workers = 4096;
constexpr int most_devices = 16;
constexpr int most_tiles = 100'000;
constexpr std::size_t most_items = 256;
constexpr double least_seconds = 1e-9;

template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> text, Values&&... values) {
    throw std::runtime_error(fmt::format(text, std::forward<Values>(values)...));
}

double number(const json& object, const std::string& key, double least, double most = 1e18) {
    const json& value = object.at(key);
    if (!value.is_number() || value.get<double>() < least || value.get<double>() > most) {
        refuse("'{}' is {}; expected a number from {} to {}", key, value.dump(), least, most);
    }
    return value.get<double>();
}

int count(const json& object, const std::string& key, int least, int most) {
    const double value = number(object, key, least, most);
    if (value != std::floor(value)) {
        refuse("'{}' is {}; expected a whole number", key, value);
    }
    return static_cast<int>(value);
}

const json& list(const json& object, const std::string& key) {
    const json& items = object.at(key);
    if (!items.is_array() || items.size() > most_items) {
        refuse("'{}' must be a list of at most {} items", key, most_items);
    }
    return items;
}

std::vector<std::size_t> operands(const json& operation, const std::string& key,
                                  const std::vector<Datum>& data) {
    std::vector<std::size_t> found;
    for (const json& name : list(operation, key)) {
        const auto datum = std::ranges::find(data, name.get<std::string>(), &Datum::name);
        if (datum == data.end()) {
            refuse("operation {} {} {}, which is not among the data", operation.at("name").dump(), key,
                   name.dump());
        }
        found.push_back(static_cast<std::size_t>(datum - data.begin()));
    }
    return found;
}

Pipeline pipeline_of(const json& file) {
    Pipeline pipeline;
    pipeline.cores = count(file, "cores", 1, most_workers);
    pipeline.devices.assign(static_cast<std::size_t>(count(file, "devices", 0, most_devices)), 1);
    pipeline.tiles = count(file, "tiles", 1, most_tiles);
    pipeline.window = std::min(count(file, "window", 1, most_tiles), pipeline.tiles);
    if (!pipeline.devices.empty()) {
        const json& link = file.at("link");
        pipeline.link = {number(link, "latency_s", 0), number(link, "up_bytes_per_s", 1),
                         number(link, "down_bytes_per_s", 1)};
    }
    for (const json& datum : list(file, "data")) {
        const auto name = datum.at("name").get<std::string>();
        if (std::ranges::count(pipeline.data, name, &Datum::name) > 0) {
            refuse("two of the data are named '{}'", name);
        }
        pipeline.data.push_back({name, number(datum, "bytes", 0), datum.value("is_output", false)});
    }
    for (const json& operation : list(file, "operations")) {
        pipeline.operations.push_back(
            {operation.at("name").get<std::string>(),
             operands(operation, "reads", pipeline.data),
             operands(operation, "writes", pipeline.data),
             {number(operation, "core_s", least_seconds),
              operation.contains("device_s") ? number(operation, "device_s", least_seconds) : cannot_run}});
    }
    if (pipeline.operations.empty()) {
        refuse("there are no operations");
    }
    const json measured = file.value("measured_s", json::object());
    for (const auto& entry : measured.items()) {
        pipeline.measured_s[entry.key()] = number(measured, entry.key(), least_seconds);
    }
    return pipeline;
}

}  // namespace

Pipeline read_pipeline(std::istream& text) {
    try {
        return pipeline_of(json::parse(text));
    } catch (const json::exception& fault) {
        const std::string message = fault.what();
        refuse("{}", message.substr(message.find("] ") + 2));
    }
}

Pipeline built_in_pipeline() {
    enum : std::size_t {
        rgb,
        blood,
        opened,
        rebuilt,
        filled,
        seeds,
        nuclei,
        distance,
        labels,
        stain,
        pixels,
        slopes,
        edges
    };
    constexpr double tile = 1024 * 1024;
    constexpr double table = 64 * 1024;
    const auto step = [](const char* name, std::vector<std::size_t> reads, std::size_t written,
                         double core_ms, double speed_up) {
        return Operation{name, std::move(reads), {written}, {core_ms / 1e3, core_ms / 1e3 / speed_up}};
    };
    return {.cores = 15,
            .devices = {1},
            .tiles = 200,
            .window = 48,
            .link = {1e-5, 2e10, 2e10},
            .data = {{"rgb", 3 * tile},
                     {"blood", tile},
                     {"opened", tile},
                     {"rebuilt", tile},
                     {"filled", tile},
                     {"seeds", tile},
                     {"nuclei", tile},
                     {"distance", 4 * tile},
                     {"labels", 4 * tile, true},
                     {"stain", tile},
                     {"pixels", table, true},
                     {"slopes", table, true},
                     {"edges", table, true}},
            .operations = {step("find blood", {rgb}, blood, 6, 13), step("open", {rgb}, opened, 20, 9),
                           step("reconstruct", {rgb, opened}, rebuilt, 40, 5.5),
                           step("fill holes", {rebuilt}, filled, 15, 5.5),
                           step("threshold areas", {filled}, seeds, 8, 4.6),
                           step("find candidates", {seeds, rebuilt, blood}, nuclei, 15, 5.5),
                           step("measure distances", {nuclei}, distance, 15, 7),
                           step("label", {nuclei, distance}, labels, 10, 5.7),
                           step("unmix stains", {rgb}, stain, 20, 14),
                           step("pixel statistics", {labels, stain}, pixels, 10, 17),
                           step("gradient statistics", {labels, stain}, slopes, 20, 18),
                           step("edge statistics", {labels, stain}, edges, 25, 16)},
            .measured_s = {}};
}

Pipeline with_second_kind_of_device(Pipeline pipeline) {
    std::vector<double> speed_ups;
    for (const Operation& operation : pipeline.operations) {
        if (operation.seconds[1] < cannot_run) {
            speed_ups.push_back(operation.seconds[0] / operation.seconds[1]);
        }
    }
    std::ranges::sort(speed_ups);
    for (Operation& operation : pipeline.operations) {
        const double on_core = operation.seconds[0];
        const auto same = std::ranges::find(speed_ups, on_core / operation.seconds[1]);
        operation.seconds.push_back(same != speed_ups.end()
                                        ? 2 * on_core / speed_ups.rbegin()[same - speed_ups.begin()]
                                        : cannot_run);
    }
    pipeline.devices.push_back(2);
    return pipeline;
}

}  // namespace simulator
