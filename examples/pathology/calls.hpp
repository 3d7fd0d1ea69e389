// A tile's arrays, and its calls in order. Their type is left open so that bench/pipeline can make the same
// calls without Tutti.
#pragma once

#include <cstdint>

#include "components.hpp"
#include "method.hpp"

namespace pathology {

template <template <class> class Array>
struct TileCalls {
    using Bytes = Array<std::uint8_t>;

    void submit(const Bytes& rgb);

    int rows;
    int cols;
    Method method;
    int pixels = rows * cols;
    int capacity = method.capacity(rows, cols);
    int usual_count = Method::usual_count(capacity);

    Array<int> shares = Array<int>(haematoxylin_shares());
    Bytes darkness = Bytes(pixels);
    Bytes reddish = Bytes(pixels);
    Bytes red = Bytes(pixels);
    Bytes warm = Bytes(pixels);
    Bytes blood = Bytes(pixels);
    Bytes weak = Bytes(pixels);
    Bytes stain = Bytes(pixels);
    Bytes gradient = Bytes(pixels);
    Bytes one = Bytes(pixels);  ///< this and the next are by turns a step's input and its output
    Bytes other = Bytes(pixels);
    Array<int> squares = Array<int>(pixels);
    Array<std::uint16_t> relief = Array<std::uint16_t>(pixels);
    Array<int> labels = Array<int>(pixels);
    Array<Shape> shapes = Array<Shape>(capacity);
    Array<float> of_stain = Array<float>(1UL * capacity * statistic_count);
    Array<float> of_gradient = Array<float>(1UL * capacity * statistic_count);
    Array<Nucleus> first_nuclei = Array<Nucleus>(usual_count);
};

template <template <class> class Array>
void TileCalls<Array>::submit(const Bytes& rgb) {
    sift_colours(pixels, rgb, darkness, reddish, red, warm);
    select_regions(rows, cols, reddish, red, blood);

    // Nuclei are what is darker than its surroundings, and smaller than the disk.
    open_disk(rows, cols, method.background_radius, darkness, one);
    reconstruct(rows, cols, one, darkness, other);
    threshold_residue(pixels, method.strong_residue, method.weak_residue, darkness, other, one, weak);

    // Seeds, and the candidates around them.
    fill_holes(rows, cols, one, other);
    filter_areas(rows, cols, method.least_seed_area, method.most_area, other, one);
    select_regions(rows, cols, weak, one, other);
    drop_blood(pixels, other, blood, warm, one);
    fill_holes(rows, cols, one, other);
    open_disk(rows, cols, method.smoothing_radius, other, one);

    // Those that touch are parted.
    measure_distances(rows, cols, one, squares);
    level_peaks(rows, cols, method.peak_depth_sixteenths, squares, relief);
    part_basins(rows, cols, relief, other);
    filter_areas(rows, cols, method.least_area, method.most_area, other, one);
    fill_holes(rows, cols, one, other);
    label_regions(rows, cols, other, labels);

    unmix(pixels, shares, rgb, stain);
    take_gradient(rows, cols, stain, gradient);
    measure_shapes(rows, cols, capacity, labels, shapes);
    measure_texture(rows, cols, capacity, labels, shapes, stain, of_stain);
    measure_texture(rows, cols, capacity, labels, shapes, gradient, of_gradient);
    collect_nuclei(capacity, usual_count, shapes, of_stain, of_gradient, first_nuclei);
}

}  // namespace pathology
