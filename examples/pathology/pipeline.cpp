#include "pipeline.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "operations/variants.hpp"

namespace pathology {
namespace {

int checked_side(int side) {
    if (side < 1 || side > longest_side) {
        throw std::invalid_argument("a tile's side is " + std::to_string(side) + ", and must be from 1 to " +
                                    std::to_string(longest_side));
    }
    return side;
}

}  // namespace

TilePipeline::TilePipeline(int rows, int cols, const Method& method)
    : calls_{checked_side(rows), checked_side(cols), method} {}

void TilePipeline::submit(const Bytes& rgb) {
    calls_.submit(rgb);
}

std::vector<Nucleus> TilePipeline::results() const {
    const auto is_used = [](const Nucleus& nucleus) { return nucleus.shape.area > 0; };
    const auto first = calls_.first_nuclei.read();
    if (!is_used(first[calls_.usual_count - 1])) {
        return {first.begin(), std::partition_point(first.begin(), first.end(), is_used)};
    }
    const auto shapes = calls_.shapes.read();
    const auto of_stain = calls_.of_stain.read();
    const auto of_gradient = calls_.of_gradient.read();
    std::vector<Nucleus> all(calls_.capacity);
    collect_nuclei_cpu(calls_.capacity, calls_.capacity, shapes.data(), of_stain.data(), of_gradient.data(),
                       all.data());
    all.erase(std::ranges::partition_point(all, is_used), all.end());
    return all;
}

}  // namespace pathology
