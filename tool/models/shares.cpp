#include "models/shares.hpp"

#include <fmt/core.h>

#include "models/layout.hpp"
#include "perfmodel/roofline.hpp"

namespace tutti::tool {
namespace {

struct Sample {
    const runtime::ModelKey* key = nullptr;
    const runtime::Cell* cell = nullptr;
    runtime::Roof roof;
    double octaves_away = 0;

    double share() const { return roof.seconds() / cell->typical; }
    /// The least is the best to show.
    auto rank() const {
        return std::tuple(octaves_away, -cell->demand.flops, -cell->demand.bytes, cell->typical);
    }
};

Words axes_of(const runtime::Subject& subject) {
    Words names = subject.sizes;
    names.resize(std::min(names.size(), runtime::Point::most_sizes));
    append(names, subject.hints);
    return names;
}

double octaves_between(const runtime::Cell& cell, const Words& axes, const Context& context) {
    double octaves = 0;
    for (std::size_t axis = 0; axis < std::min<std::size_t>(axes.size(), cell.at.axes); ++axis) {
        if (const auto given = context.find(axes[axis]); given != context.end()) {
            octaves += std::abs(
                std::log2(std::max(std::abs(given->second), 1.0) / std::max(cell.at.value(axis), 1.0)));
        }
    }
    return octaves;
}

/// By device and category.
std::map<std::pair<std::string, std::string>, Sample> samples_of(const Stored& file, const Context& context,
                                                                 const runtime::Description& platform) {
    std::map<std::pair<std::string, std::string>, Sample> samples;
    const Words axes = axes_of(file.subject());
    for (const auto& [key, model] : file.document.models) {
        const std::optional<runtime::Roofline> roofline = runtime::Roofline::of(platform, key.device);
        if (!roofline || key.activity != "run") {
            continue;
        }
        for (const runtime::Cell& cell : model.cells()) {
            if (cell.warmth == runtime::Warmth::warm && cell.demand.bytes + cell.demand.flops > 0) {
                const Sample sample = {&key, &cell, roofline->roof(cell.demand, key.threads),
                                       octaves_between(cell, axes, context)};
                Sample& best = samples.try_emplace({key.device, key.category}, sample).first->second;
                best = sample.rank() < best.rank() ? sample : best;
            }
        }
    }
    return samples;
}

Words row_of(const runtime::Subject& subject, const Sample& sample) {
    const runtime::Cell& cell = *sample.cell;
    Words place;
    for (std::size_t axis = 0; axis < cell.at.sizes; ++axis) {
        place.push_back(subject.sizes[axis] + "=" + size_text(cell.at.value(axis)));
    }
    place.push_back(sample.key->category);
    const bool is_arithmetic = sample.roof.arithmetic > sample.roof.memory;
    const double amount = (is_arithmetic ? cell.demand.flops : cell.demand.bytes) / 1e9;
    const auto rate = [&](runtime::Seconds seconds) {
        return fmt::format("{:.{}f}", amount / seconds,
                           amount / seconds < 10    ? 2
                           : amount / seconds < 100 ? 1
                                                    : 0);
    };
    return {subject.variant,
            sample.key->device + (sample.key->threads > 1 ? fmt::format(" ({}t)", sample.key->threads) : ""),
            fmt::format("{:.{}f}%", 100 * sample.share(), sample.share() < 0.095 ? 1 : 0),
            fmt::format("{} of {} {}", rate(cell.typical), rate(sample.roof.seconds()),
                        is_arithmetic ? "GFLOP/s" : "GB/s"),
            joined(place, ", ")};
}

}  // namespace

void print_shares(const std::vector<const Stored*>& files, const Context& context,
                  const runtime::Description& platform) {
    std::vector<Words> rows = {{"variant", "device", "share", "reached", "at"}};
    bool has_flops = false;
    for (const Stored* file : files) {
        for (const auto& entry : samples_of(*file, context, platform)) {
            rows.push_back(row_of(file->subject(), entry.second));
            has_flops = has_flops || entry.second.cell->demand.flops > 0;
        }
    }
    if (rows.size() == 1) {
        return;
    }
    fmt::print("{} against the roofline{}\n", printable(files[0]->subject().interface),
               has_flops ? "" : ", by its bytes alone, since it declares no flops");
    print_rows(rows, "  ");
    fmt::print("\n");
}

}  // namespace tutti::tool
