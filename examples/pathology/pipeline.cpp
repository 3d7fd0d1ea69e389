#include "pipeline.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "components.hpp"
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
    : rows_(checked_side(rows)),
      cols_(checked_side(cols)),
      pixels_(rows * cols),
      method_(method),
      capacity_(method.capacity(rows, cols)),
      usual_count_(Method::usual_count(capacity_)),
      shares_(haematoxylin_shares()),
      squares_(pixels_),
      relief_(pixels_),
      labels_(pixels_),
      shapes_(capacity_),
      of_stain_(1UL * capacity_ * statistic_count),
      of_gradient_(of_stain_.size()),
      first_nuclei_(usual_count_) {
    for (Bytes* plane :
         {&darkness_, &reddish_, &red_, &warm_, &blood_, &weak_, &stain_, &gradient_, &one_, &other_}) {
        *plane = Bytes(pixels_);
    }
}

void TilePipeline::submit(const Bytes& rgb) {
    sift_colours(pixels_, rgb, darkness_, reddish_, red_, warm_);
    select_regions(rows_, cols_, reddish_, red_, blood_);

    // Nuclei are what is darker than its surroundings, and smaller than the disk.
    open_disk(rows_, cols_, method_.background_radius, darkness_, one_);
    reconstruct(rows_, cols_, one_, darkness_, other_);
    threshold_residue(pixels_, method_.strong_residue, method_.weak_residue, darkness_, other_, one_, weak_);

    // Seeds, and the candidates around them.
    fill_holes(rows_, cols_, one_, other_);
    filter_areas(rows_, cols_, method_.least_seed_area, method_.most_area, other_, one_);
    select_regions(rows_, cols_, weak_, one_, other_);
    drop_blood(pixels_, other_, blood_, warm_, one_);
    fill_holes(rows_, cols_, one_, other_);
    open_disk(rows_, cols_, method_.smoothing_radius, other_, one_);

    // Those that touch are parted.
    measure_distances(rows_, cols_, one_, squares_);
    level_peaks(rows_, cols_, method_.peak_depth_sixteenths, squares_, relief_);
    part_basins(rows_, cols_, relief_, other_);
    filter_areas(rows_, cols_, method_.least_area, method_.most_area, other_, one_);
    fill_holes(rows_, cols_, one_, other_);
    label_regions(rows_, cols_, other_, labels_);

    unmix(pixels_, shares_, rgb, stain_);
    take_gradient(rows_, cols_, stain_, gradient_);
    measure_shapes(rows_, cols_, capacity_, labels_, shapes_);
    measure_texture(rows_, cols_, capacity_, labels_, shapes_, stain_, of_stain_);
    measure_texture(rows_, cols_, capacity_, labels_, shapes_, gradient_, of_gradient_);
    collect_nuclei(capacity_, usual_count_, shapes_, of_stain_, of_gradient_, first_nuclei_);
}

std::vector<Nucleus> TilePipeline::results() const {
    const auto is_used = [](const Nucleus& nucleus) { return nucleus.shape.area > 0; };
    const auto first = first_nuclei_.read();
    if (!is_used(first[usual_count_ - 1])) {
        return {first.begin(), std::partition_point(first.begin(), first.end(), is_used)};
    }
    const auto shapes = shapes_.read();
    const auto of_stain = of_stain_.read();
    const auto of_gradient = of_gradient_.read();
    std::vector<Nucleus> all(capacity_);
    collect_nuclei_cpu(capacity_, capacity_, shapes.data(), of_stain.data(), of_gradient.data(), all.data());
    all.erase(std::ranges::partition_point(all, is_used), all.end());
    return all;
}

}  // namespace pathology
