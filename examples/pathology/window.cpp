#include "window.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace pathology {
namespace {

constexpr int darkest_glass = 221;

double percent_of_glass(const std::uint8_t* rgb, long pixels) {
    long glass = 0;
    for (long at = 0; at < pixels; ++at) {
        glass += std::min({rgb[3 * at], rgb[3 * at + 1], rgb[3 * at + 2]}) >= darkest_glass ? 1 : 0;
    }
    return 100 * static_cast<double>(glass) / static_cast<double>(pixels);
}

}  // namespace

void Window::start(long tile) {
    if (idle_.empty()) {
        idle_.emplace_back();
    }
    in_flight_.splice(in_flight_.end(), idle_, idle_.begin());
    Slot& slot = in_flight_.back();
    slot.tile = survey_.tile(tile);
    if (slot.tile.source != open_source_) {
        open_slide_ = survey_.open(*slot.tile.source);
        open_source_ = slot.tile.source;
    }
    slot.reading = std::async(std::launch::async, [this, &slot, slide = open_slide_] { read(*slide, slot); });
    submit_those_read();
}

void Window::read(Slide& slide, Slot& slot) const {
    const long pixels = slot.tile.seen.width * slot.tile.seen.height;
    // Unlike a view alone, this brings nothing back from a device.
    slot.rgb.assign(3 * pixels, 0);
    const auto rgb = slot.rgb.write();
    slide.read(slot.tile.seen, rgb.data());
    slot.findings.is_background =
        percent_of_glass(rgb.data(), pixels) >= survey_.options().background_percent;
    if (survey_.options().picture_side > 0) {
        slot.findings.patch = draw_patch(survey_, slot.tile, rgb.data());
    }
}

void Window::submit(Slot& slot) {
    slot.reading.get();
    if (slot.findings.is_background) {
        return;
    }
    const auto rows = static_cast<int>(slot.tile.seen.height);
    const auto cols = static_cast<int>(slot.tile.seen.width);
    const double microns = slot.tile.source->microns_a_pixel;
    if (!slot.pipeline || slot.pipeline->rows() != rows || slot.pipeline->cols() != cols ||
        slot.pipeline_microns != microns) {
        slot.pipeline = std::make_unique<TilePipeline>(rows, cols, Method(microns));
        slot.pipeline_microns = microns;
    }
    slot.pipeline->submit(slot.rgb);
}

/// A tile that could not be read waits for its turn, so that those before it reach the table.
void Window::submit_those_read() {
    for (Slot& slot : in_flight_) {
        if (slot.reading.valid() &&
            slot.reading.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            try {
                submit(slot);
            } catch (const std::exception&) {
                slot.fault = std::current_exception();
            }
        }
    }
}

Findings Window::finish_oldest() {
    Slot& slot = in_flight_.front();
    if (slot.reading.valid()) {
        slot.reading.wait();
    }
    submit_those_read();
    if (slot.fault) {
        std::rethrow_exception(slot.fault);
    }
    if (!slot.findings.is_background) {
        keep_own_nuclei(slot);
    }
    idle_.splice(idle_.begin(), in_flight_, in_flight_.begin());
    return std::exchange(slot.findings, {});
}

void Window::keep_own_nuclei(Slot& slot) const {
    const Tile& tile = slot.tile;
    Findings& findings = slot.findings;
    findings.nuclei = slot.pipeline->results();
    std::erase_if(findings.nuclei, [&](const Nucleus& nucleus) {
        const Shape& shape = nucleus.shape;
        return !tile.core.holds(tile.seen.left + static_cast<long>(shape.sum_x / shape.area),
                                tile.seen.top + static_cast<long>(shape.sum_y / shape.area));
    });
    if (survey_.options().picture_side > 0) {
        const auto labels = slot.pipeline->labels().read();
        for (const Nucleus& nucleus : findings.nuclei) {
            trace_outline(survey_, tile, nucleus.shape, labels.data(), findings.outlines);
        }
    }
}

}  // namespace pathology
