#include "perfmodel/cells.hpp"

#include <utility>

#include "support/hash.hpp"

namespace tutti::runtime {
namespace {

constexpr double cells_per_octave = 4;
constexpr std::size_t most_cells = 1024;

std::uint64_t key_of(const Point& at) {
    std::uint64_t key = 0;
    for (std::size_t axis = 0; axis < at.axes; ++axis) {
        key = mix(key, static_cast<std::uint64_t>(std::lrint(at.octaves[axis] * cells_per_octave)));
    }
    return key;
}

}  // namespace

void Box::extend_to(const Point& at) {
    if (std::exchange(is_empty, false)) {
        lowest = highest = at;
    }
    octaves_spanned = 0;
    for (std::size_t axis = 0; axis < at.axes; ++axis) {
        lowest.octaves[axis] = std::min(lowest.octaves[axis], at.octaves[axis]);
        highest.octaves[axis] = std::max(highest.octaves[axis], at.octaves[axis]);
        octaves_spanned += highest.octaves[axis] - lowest.octaves[axis];
    }
}

Cell* Cells::find(const Point& at) {
    const auto found = index_.find(key_of(at));
    return found != index_.end() ? &cells_[found->second] : nullptr;
}

Cell& Cells::find_or_make(const Point& at) {
    if (Cell* found = find(at)) {
        return *found;
    }
    box_.extend_to(at);
    Near slot = {0, static_cast<std::uint32_t>(cells_.size())};
    if (cells_.size() < most_cells) {
        cells_.emplace_back();
        places_.resize(places_.size() + at.axes);
    } else {
        nearest(at, {&slot, 1});
        index_.erase(key_of(cells_[slot.index].at));
        cells_[slot.index] = Cell();
    }
    for (std::size_t axis = 0; axis < at.axes; ++axis) {
        places_[slot.index * at.axes + axis] = static_cast<float>(at.octaves[axis]);
    }
    index_[key_of(at)] = slot.index;
    cells_[slot.index].at = at;
    return cells_[slot.index];
}

float Cells::squared_distance(const float* one, const float* other) const {
    float sum = 0;
    for (std::size_t axis = 0; axis < box_.lowest.axes; ++axis) {
        sum += weights[axis] * (one[axis] - other[axis]) * (one[axis] - other[axis]);
    }
    return sum;
}

std::size_t Cells::nearest(const Point& at, std::span<Near> found) const {
    std::array<float, Point::most_axes> place{};
    std::ranges::transform(at.octaves, place.begin(), [](double value) { return static_cast<float>(value); });
    std::size_t count = 0;
    // The newest first, so that they win a tie.
    for (auto index = static_cast<std::uint32_t>(cells_.size()); index-- > 0;) {
        const float squared = squared_distance(place.data(), places_.data() + index * box_.lowest.axes);
        if (count == found.size() && squared >= found.back().squared_distance) {
            continue;
        }
        count = std::min(count + 1, found.size());
        std::size_t rank = count - 1;
        for (; rank > 0 && found[rank - 1].squared_distance > squared; --rank) {
            found[rank] = found[rank - 1];
        }
        found[rank] = {squared, index};
    }
    return count;
}

double Cells::distance(std::size_t one, std::size_t other) const {
    return std::sqrt(
        squared_distance(places_.data() + one * box_.lowest.axes, places_.data() + other * box_.lowest.axes));
}

}  // namespace tutti::runtime
