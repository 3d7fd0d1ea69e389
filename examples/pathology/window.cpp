#include "window.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "seams.hpp"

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
        gather_nuclei(slot);
    }
    idle_.splice(idle_.begin(), in_flight_, in_flight_.begin());
    return std::exchange(slot.findings, {});
}

void Window::gather_nuclei(Slot& slot) const {
    const auto labels = slot.pipeline->labels().read();
    for (const Nucleus& nucleus : slot.pipeline->results()) {
        if (is_reported_by(slot.tile, nucleus.shape)) {
            Found found{nucleus, {}, pixels_if_near_border(slot.tile, nucleus.shape, labels.data())};
            if (survey_.options().picture_side > 0) {
                found.outline = trace_outline(survey_, slot.tile, nucleus.shape, labels.data());
            }
            slot.findings.nuclei.push_back(std::move(found));
        }
    }
}

}  // namespace pathology
