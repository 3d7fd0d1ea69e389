#include "seams.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace pathology {
namespace {

constexpr double near_microns = 12;

Area box_of(const Tile& tile, const Shape& shape) {
    return {tile.seen.left + shape.left, tile.seen.top + shape.top, shape.right - shape.left + 1,
            shape.bottom - shape.top + 1};
}

bool overlap(const Area& a, const Area& b) {
    return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height &&
           b.top < a.top + a.height;
}

/// Whether they share half of the smaller.
bool are_one(const std::vector<long>& a, const std::vector<long>& b) {
    const auto shared =
        std::ranges::count_if(a, [&](long pixel) { return std::ranges::binary_search(b, pixel); });
    return 2 * shared >= std::min(std::ssize(a), std::ssize(b));
}

}  // namespace

bool is_reported_by(const Tile& tile, const Shape& shape) {
    const Area& core = tile.core;
    const long x = tile.seen.left + static_cast<long>(shape.sum_x / shape.area);
    const long y = tile.seen.top + static_cast<long>(shape.sum_y / shape.area);
    const bool is_later_tiles = y >= core.top + core.height || (y >= core.top && x >= core.left + core.width);
    return !is_later_tiles && overlap(box_of(tile, shape), core);
}

std::vector<long> pixels_if_near_border(const Tile& tile, const Shape& shape, const int* labels) {
    const long near = std::lround(near_microns / tile.source->microns_a_pixel);
    const Area box = box_of(tile, shape);
    if (tile.core.holds(box.left - near, box.top - near) &&
        tile.core.holds(box.left + box.width + near, box.top + box.height + near)) {
        return {};
    }
    std::vector<long> pixels;
    for (long y = shape.top; y <= shape.bottom; ++y) {
        for (long x = shape.left; x <= shape.right; ++x) {
            if (labels[y * tile.seen.width + x] == labels[shape.first_pixel]) {
                pixels.push_back((tile.seen.top + y) * tile.source->width + tile.seen.left + x);
            }
        }
    }
    return pixels;
}

void Seams::drop_repeats(const Tile& tile, std::vector<Found>& nuclei) {
    if (std::exchange(source_, tile.source) != tile.source) {
        counted_.clear();
    }
    std::erase_if(counted_,
                  [&](const Counted& one) { return one.box.top + one.box.height <= tile.seen.top; });
    std::vector<const Counted*> in_sight;
    for (const Counted& one : counted_) {
        if (overlap(one.box, tile.seen)) {
            in_sight.push_back(&one);
        }
    }
    std::erase_if(nuclei, [&](const Found& found) {
        return !found.pixels.empty() && std::ranges::any_of(in_sight, [&](const Counted* one) {
            return overlap(one->box, box_of(tile, found.nucleus.shape)) && are_one(one->pixels, found.pixels);
        });
    });
    for (Found& found : nuclei) {
        if (!found.pixels.empty()) {
            counted_.push_back({box_of(tile, found.nucleus.shape), std::move(found.pixels)});
        }
    }
}

}  // namespace pathology
