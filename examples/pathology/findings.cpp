#include "findings.hpp"

#include <algorithm>
#include <array>

namespace pathology {
namespace {

struct Header {
    std::size_t is_background;
    std::size_t nuclei;
    std::size_t patch_bytes;
    std::size_t outline_pixels;
};

template <class T>
void append(Message& message, const T* items, std::size_t count) {
    const auto* bytes = reinterpret_cast<const char*>(items);
    message.insert(message.end(), bytes, bytes + count * sizeof(T));
}

template <class T>
std::vector<T> take(const char*& next, std::size_t count) {
    std::vector<T> items(count);
    std::copy_n(next, count * sizeof(T), reinterpret_cast<char*>(items.data()));
    next += count * sizeof(T);
    return items;
}

}  // namespace

Message Findings::packed() const {
    const Header header{is_background ? 1U : 0U, nuclei.size(), patch.size(), outlines.size()};
    Message message;
    append(message, &header, 1);
    append(message, nuclei.data(), nuclei.size());
    append(message, patch.data(), patch.size());
    append(message, outlines.data(), outlines.size());
    return message;
}

Findings Findings::unpacked(const Message& message) {
    const char* next = message.data();
    const Header header = take<Header>(next, 1)[0];
    return {header.is_background != 0, take<Nucleus>(next, header.nuclei),
            take<std::uint8_t>(next, header.patch_bytes), take<std::int32_t>(next, header.outline_pixels)};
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

void trace_outline(const Survey& survey, const Tile& tile, const Shape& shape, const int* labels,
                   std::vector<std::int32_t>& outlines) {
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
                if (outlines.empty() || outlines.back() != pixel) {
                    outlines.push_back(pixel);
                }
            }
        }
    }
}

}  // namespace pathology
