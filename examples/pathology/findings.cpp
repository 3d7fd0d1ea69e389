#include "findings.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace pathology {
namespace {

template <class T>
void put(Message& message, const T& item) {
    const auto* bytes = reinterpret_cast<const char*>(&item);
    message.insert(message.end(), bytes, bytes + sizeof(T));
}

template <class T>
void put(Message& message, const std::vector<T>& items) {
    put(message, items.size());
    const auto* bytes = reinterpret_cast<const char*>(items.data());
    message.insert(message.end(), bytes, bytes + items.size() * sizeof(T));
}

template <class T>
void take(const char*& next, T& item) {
    std::copy_n(std::exchange(next, next + sizeof(T)), sizeof(T), reinterpret_cast<char*>(&item));
}

template <class T>
void take(const char*& next, std::vector<T>& items) {
    std::size_t count = 0;
    take(next, count);
    items.resize(count);
    std::copy_n(std::exchange(next, next + count * sizeof(T)), count * sizeof(T),
                reinterpret_cast<char*>(items.data()));
}

}  // namespace

Message Findings::packed() const {
    Message message;
    put(message, is_background);
    put(message, patch);
    for (const Found& found : nuclei) {
        put(message, found.nucleus);
        put(message, found.outline);
        put(message, found.pixels);
    }
    return message;
}

Findings Findings::unpacked(const Message& message) {
    const char* next = message.data();
    Findings findings;
    take(next, findings.is_background);
    take(next, findings.patch);
    while (next < message.data() + message.size()) {
        Found& found = findings.nuclei.emplace_back();
        take(next, found.nucleus);
        take(next, found.outline);
        take(next, found.pixels);
    }
    return findings;
}

Area patch_area(const Survey& survey, const Tile& tile) {
    const long left = survey.shrunk(tile.core.left);
    const long top = survey.shrunk(tile.core.top);
    return {tile.source->picture_left + left, tile.source->picture_top + top,
            survey.shrunk(tile.core.left + tile.core.width) - left,
            survey.shrunk(tile.core.top + tile.core.height) - top};
}

std::vector<std::uint8_t> draw_patch(const Survey& survey, const Tile& tile, const std::uint8_t* rgb) {
    const long side = survey.shrinkage();
    const Area area = patch_area(survey, tile);
    std::vector<std::uint8_t> patch;
    patch.reserve(3 * area.width * area.height);
    for (long row = 0; row < area.height; ++row) {
        const long top = (survey.shrunk(tile.core.top) + row) * side - tile.seen.top;
        const long bottom = std::min(top + side, tile.seen.height);
        for (long column = 0; column < area.width; ++column) {
            const long left = (survey.shrunk(tile.core.left) + column) * side - tile.seen.left;
            const long right = std::min(left + side, tile.seen.width);
            std::array<long, 3> sums{};
            for (long y = top; y < bottom; ++y) {
                for (long x = left; x < right; ++x) {
                    const std::uint8_t* pixel = rgb + 3 * (y * tile.seen.width + x);
                    sums = {sums[0] + pixel[0], sums[1] + pixel[1], sums[2] + pixel[2]};
                }
            }
            for (const long sum : sums) {
                patch.push_back(side == 1 ? sum : sum / ((bottom - top) * (right - left)));
            }
        }
    }
    return patch;
}

std::vector<std::int32_t> trace_outline(const Survey& survey, const Tile& tile, const Shape& shape,
                                        const int* labels) {
    std::vector<std::int32_t> outline;
    const long cols = tile.seen.width;
    const int label = labels[shape.first_pixel];
    for (long y = shape.top; y <= shape.bottom; ++y) {
        for (long x = shape.left; x <= shape.right; ++x) {
            const int* own = labels + y * cols + x;
            if (*own == label &&
                (x == shape.left || x == shape.right || y == shape.top || y == shape.bottom ||
                 own[-1] != label || own[1] != label || own[-cols] != label || own[cols] != label)) {
                const long row = tile.source->picture_top + (tile.seen.top + y) / survey.shrinkage();
                const long column = tile.source->picture_left + (tile.seen.left + x) / survey.shrinkage();
                const auto pixel = static_cast<std::int32_t>(row * survey.picture().width + column);
                if (outline.empty() || outline.back() != pixel) {
                    outline.push_back(pixel);
                }
            }
        }
    }
    return outline;
}

}  // namespace pathology
