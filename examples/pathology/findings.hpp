// What a tile adds to the table and to the picture, in a form that travels between ranks.
#pragma once

#include "dealing.hpp"
#include "operations/nucleus.hpp"
#include "survey.hpp"

namespace pathology {

struct Found {
    Nucleus nucleus;                    ///< in the pixels of what the tile saw
    std::vector<std::int32_t> outline;  ///< pixels of the whole picture
    std::vector<long> pixels;           ///< for Seams
};

struct Findings {
    bool is_background = false;
    std::vector<Found> nuclei;
    std::vector<std::uint8_t> patch;  ///< the colours of patch_area()

    Message packed() const;
    static Findings unpacked(const Message& message);
};

/// The pixels of the picture whose squares begin in the tile's core.
Area patch_area(const Survey& survey, const Tile& tile);

std::vector<std::uint8_t> draw_patch(const Survey& survey, const Tile& tile, const std::uint8_t* rgb);

/// Where the picture shows the nucleus's pixels that have a side on another label.
std::vector<std::int32_t> trace_outline(const Survey& survey, const Tile& tile, const Shape& shape,
                                        const int* labels);

}  // namespace pathology
