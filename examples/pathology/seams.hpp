// Counts a nucleus on a border once. It belongs to the tile whose core holds its centre. But two tiles may
// see it a little differently, and then both claim it, or neither. So the later tile also reports what
// reaches in from earlier ones, and whatever covers a nucleus that is already counted is dropped.
#pragma once

#include "findings.hpp"

namespace pathology {

bool is_reported_by(const Tile& tile, const Shape& shape);

/// In order, numbered along the slide's rows. None for a nucleus that is too far inside to be met again.
std::vector<long> pixels_if_near_border(const Tile& tile, const Shape& shape, const int* labels);

class Seams {
public:
    /// Tiles come in order.
    void drop_repeats(const Tile& tile, std::vector<Found>& nuclei);

private:
    struct Counted {
        Area box;
        std::vector<long> pixels;
    };

    const Source* source_ = nullptr;
    std::vector<Counted> counted_;
};

}  // namespace pathology
