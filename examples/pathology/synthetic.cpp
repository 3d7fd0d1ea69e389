#include "synthetic.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace pathology {
namespace {

/// Each square of this side holds one thing at most. It is a prime, so tiles' borders cut through nuclei.
constexpr long cell_side = 29;
constexpr long bare_margin = 128;

using Colour = std::array<int, 3>;
constexpr Colour glass{243, 243, 243};
constexpr Colour stroma{205, 130, 175};
constexpr Colour chromatin{65, 35, 110};
constexpr Colour red_cell{90, 8, 20};

std::uint64_t scramble(long x, long y, int purpose) {
    std::uint64_t bits = x * 0x9e3779b97f4a7c15U + y * 0xc2b2ae3d27d4eb4fU + purpose + 1;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

struct Blob {
    Point centre;
    double length;
    double breadth;
    double angle;
    bool is_nucleus;
};

std::vector<Blob> blobs_in(const SyntheticTissue& tissue, const Area& area) {
    const long columns = std::min(tissue.width, tissue.glass_from - bare_margin) / cell_side;
    const long rows = tissue.height / cell_side;
    std::vector<Blob> blobs;
    for (long row = area.top / cell_side; row < rows && row * cell_side < area.top + area.height; ++row) {
        for (long column = area.left / cell_side;
             column < columns && column * cell_side < area.left + area.width; ++column) {
            std::uint64_t bits = scramble(column, row, 0);
            const auto pick = [&bits](int choices) {
                const auto choice = static_cast<int>(bits % choices);
                bits /= choices;
                return choice;
            };
            const int kind = pick(10);
            const long x = column * cell_side + 13 + pick(3);
            const long y = row * cell_side + 13 + pick(3);
            if (kind < 6) {
                blobs.push_back({{x, y}, 5.5 + pick(5), 3.5 + pick(3), 0.2 * pick(16), true});
            } else if (kind < 8) {
                const long across = kind == 6 ? 5 : 0;
                blobs.push_back({{x - across, y - 5 + across}, 5.7, 5.7, 0, true});
                blobs.push_back({{x + across, y + 5 - across}, 5.7, 5.7, 0, true});
            } else if (kind == 8) {
                blobs.push_back({{x, y}, 6.5, 6.5, 0, false});
            }
        }
    }
    return blobs;
}

/// From -16 to 16, and smooth over some pixels.
int fibre(long x, long y) {
    const long along = x + y;
    const auto corner = [&](long right, long down) {
        return static_cast<long>(scramble(along / 16 + right, y / 4 + down, 1) % 33);
    };
    const auto edge = [&](long down) {
        return corner(0, down) * (16 - along % 16) + corner(1, down) * (along % 16);
    };
    return static_cast<int>((edge(0) * (4 - y % 4) + edge(1) * (y % 4)) / 64) - 16;
}

}  // namespace

void SyntheticTissue::draw(const Area& area, std::uint8_t* rgb) const {
    const auto paint = [&](long x, long y, const Colour& colour, int shade, int grain) {
        std::uint8_t* pixel = rgb + 3 * ((y - area.top) * area.width + x - area.left);
        shade += static_cast<int>(scramble(x, y, 2) % 256) * (2 * grain + 1) / 256 - grain;
        std::ranges::transform(colour, pixel, [shade](int level) { return level + shade; });
    };
    for (long y = area.top; y < area.top + area.height; ++y) {
        for (long x = area.left; x < area.left + area.width; ++x) {
            if (x < glass_from) {
                paint(x, y, stroma, fibre(x, y), 5);
            } else {
                paint(x, y, glass, 0, 2);
            }
        }
    }
    for (const Blob& blob : blobs_in(*this, area)) {
        const auto reach = static_cast<int>(blob.length);
        const double cosine = std::cos(blob.angle);
        const double sine = std::sin(blob.angle);
        for (int down = -reach; down <= reach; ++down) {
            for (int right = -reach; right <= reach; ++right) {
                const double along = (right * cosine + down * sine) / blob.length;
                const double across = (down * cosine - right * sine) / blob.breadth;
                const Point at{blob.centre.x + right, blob.centre.y + down};
                if (along * along + across * across <= 1 && area.holds(at.x, at.y)) {
                    paint(at.x, at.y, blob.is_nucleus ? chromatin : red_cell, 0, blob.is_nucleus ? 20 : 4);
                }
            }
        }
    }
}

std::vector<Point> SyntheticTissue::nuclei(const Area& area) const {
    std::vector<Point> centres;
    for (const Blob& blob : blobs_in(*this, area)) {
        if (blob.is_nucleus && area.holds(blob.centre.x, blob.centre.y)) {
            centres.push_back(blob.centre);
        }
    }
    return centres;
}

}  // namespace pathology
