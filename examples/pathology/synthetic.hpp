// Made-up tissue without end, at half a micron a pixel: nuclei, some in touching pairs, and red cells, in
// fibrous stroma. A pixel depends only on its place, so any area can be drawn by itself.
#pragma once

#include <climits>

#include "image.hpp"

namespace pathology {

struct Point {
    long x;
    long y;
};

struct SyntheticTissue {
    /// From this column on there is only glass. No nucleus lies near it, where a tile might count as empty.
    long glass_from = LONG_MAX / 2;
    /// No nucleus crosses these edges, or the axes.
    long width = LONG_MAX / 2;
    long height = LONG_MAX / 2;

    void draw(const Area& area, std::uint8_t* rgb) const;

    /// The centres of the nuclei in the area.
    std::vector<Point> nuclei(const Area& area) const;
};

}  // namespace pathology
