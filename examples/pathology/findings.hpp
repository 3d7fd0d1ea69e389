// What a tile adds to the table and to the picture, in a form that travels between ranks.
#pragma once

#include "dealing.hpp"
#include "operations/nucleus.hpp"
#include "survey.hpp"

namespace pathology {

struct Findings {
    bool is_background = false;
    std::vector<Nucleus> nuclei;         ///< those that it owns, in the pixels of what it saw
    std::vector<std::uint8_t> patch;     ///< the colours of patch_area()
    std::vector<std::int32_t> outlines;  ///< pixels of the whole picture

    Message packed() const;
    static Findings unpacked(const Message& message);
};

/// The pixels of the picture whose squares begin in the tile's core.
Area patch_area(const Survey& survey, const Tile& tile);

std::vector<std::uint8_t> draw_patch(const Survey& survey, const Tile& tile, const std::uint8_t* rgb);

/// Adds the pixels of that label which have a side on another.
void trace_outline(const Survey& survey, const Tile& tile, const Shape& shape, const int* labels,
                   std::vector<std::int32_t>& outlines);

}  // namespace pathology
