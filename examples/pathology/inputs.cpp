// For training and verification. Most steps' times depend on what the image shows, so each gets synthetic
// tissue as the steps before it would leave it.
#include <algorithm>
#include <vector>

#include "method.hpp"
#include "operations/variants.hpp"
#include "synthetic.hpp"

using namespace pathology;

namespace {

using Plane = std::vector<std::uint8_t>;

/// Makes only what is asked for.
struct Tissue {
    Tissue(int height, int width) : rows(height), cols(width), n(rows * cols), rgb(3UL * n), out(n) {
        SyntheticTissue().draw({0, 0, cols, rows}, rgb.data());
    }

    /// At least n pixels.
    explicit Tissue(int pixels) : Tissue(pixels / 256 + 1, 256) {}

    Plane darkness() const {
        Plane plane(n);
        std::ranges::generate(plane, [this, at = 0UL]() mutable { return 255 - rgb[3 * at++]; });
        return plane;
    }

    Plane opened() const {
        Plane plane(n);
        open_disk_cpu(rows, cols, method.background_radius, darkness().data(), plane.data());
        return plane;
    }

    Plane mask(int least_darkness = 128) const {
        Plane plane = darkness();
        std::ranges::transform(plane, plane.begin(), [=](int level) { return level >= least_darkness; });
        return plane;
    }

    std::vector<int> squares() const {
        std::vector<int> plane(n);
        measure_distances_cpu(rows, cols, mask().data(), plane.data());
        return plane;
    }

    std::vector<int> labels() const {
        std::vector<int> plane(n);
        label_regions_cpu(rows, cols, mask().data(), plane.data());
        return plane;
    }

    Method method;
    int rows;
    int cols;
    int n;
    Plane rgb;
    Plane out;
};

}  // namespace

void sift_colours_inputs(int n) {
    Tissue tissue(n);
    Plane reddish(n);
    Plane red(n);
    Plane warm(n);
    sift_colours(n, tissue.rgb.data(), tissue.out.data(), reddish.data(), red.data(), warm.data());
}

void unmix_inputs(int n) {
    Tissue tissue(n);
    unmix(n, haematoxylin_shares().data(), tissue.rgb.data(), tissue.out.data());
}

void threshold_residue_inputs(int n) {
    Tissue tissue(n);
    Plane weak(n);
    threshold_residue(n, tissue.method.strong_residue, tissue.method.weak_residue, tissue.darkness().data(),
                      tissue.opened().data(), tissue.out.data(), weak.data());
}

void drop_blood_inputs(int n) {
    Tissue tissue(n);
    drop_blood(n, tissue.mask().data(), tissue.mask(180).data(), tissue.mask(200).data(), tissue.out.data());
}

void take_gradient_inputs(int rows, int cols) {
    Tissue tissue(rows, cols);
    take_gradient(rows, cols, tissue.darkness().data(), tissue.out.data());
}

void open_disk_inputs(int rows, int cols, int radius) {
    Tissue tissue(rows, cols);
    open_disk(rows, cols, radius, tissue.darkness().data(), tissue.out.data());
}

void reconstruct_inputs(int rows, int cols) {
    Tissue tissue(rows, cols);
    reconstruct(rows, cols, tissue.opened().data(), tissue.darkness().data(), tissue.out.data());
}

void select_regions_inputs(int rows, int cols) {
    Tissue tissue(rows, cols);
    select_regions(rows, cols, tissue.mask().data(), tissue.mask(200).data(), tissue.out.data());
}

void filter_areas_inputs(int rows, int cols) {
    Tissue tissue(rows, cols);
    filter_areas(rows, cols, tissue.method.least_area, tissue.method.most_area, tissue.mask().data(),
                 tissue.out.data());
}

void fill_holes_inputs(int rows, int cols) {
    Tissue tissue(rows, cols);
    fill_holes(rows, cols, tissue.mask(172).data(), tissue.out.data());
}

void label_regions_inputs(int rows, int cols) {
    const Tissue tissue(rows, cols);
    std::vector<int> labels(tissue.n);
    label_regions(rows, cols, tissue.mask().data(), labels.data());
}

void measure_distances_inputs(int rows, int cols) {
    const Tissue tissue(rows, cols);
    std::vector<int> squares(tissue.n);
    measure_distances(rows, cols, tissue.mask().data(), squares.data());
}

void level_peaks_inputs(int rows, int cols) {
    const Tissue tissue(rows, cols);
    std::vector<std::uint16_t> relief(tissue.n);
    level_peaks(rows, cols, tissue.method.peak_depth_sixteenths, tissue.squares().data(), relief.data());
}

void part_basins_inputs(int rows, int cols) {
    Tissue tissue(rows, cols);
    std::vector<std::uint16_t> relief(tissue.n);
    level_peaks_cpu(rows, cols, tissue.method.peak_depth_sixteenths, tissue.squares().data(), relief.data());
    part_basins(rows, cols, relief.data(), tissue.out.data());
}

void measure_shapes_inputs(int rows, int cols) {
    const Tissue tissue(rows, cols);
    const int capacity = tissue.method.capacity(rows, cols);
    std::vector<Shape> shapes(capacity);
    measure_shapes(rows, cols, capacity, tissue.labels().data(), shapes.data());
}

void measure_texture_inputs(int rows, int cols) {
    const Tissue tissue(rows, cols);
    const int capacity = tissue.method.capacity(rows, cols);
    const std::vector<int> labels = tissue.labels();
    std::vector<Shape> shapes(capacity);
    measure_shapes_cpu(rows, cols, capacity, labels.data(), shapes.data());
    std::vector<float> statistics(shapes.size() * statistic_count);
    measure_texture(rows, cols, capacity, labels.data(), shapes.data(), tissue.darkness().data(),
                    statistics.data());
}

void collect_nuclei_inputs(int capacity) {
    std::vector<Shape> shapes(capacity);
    std::ranges::generate(shapes, [at = 0]() mutable { return Shape{++at, 1, 2, 3, 4, 5, 6, 7}; });
    const std::vector<float> of_stain(shapes.size() * statistic_count, 1);
    const std::vector<float> of_gradient(of_stain.size(), 2);
    const int count = Method::usual_count(capacity);
    std::vector<Nucleus> nuclei(count);
    collect_nuclei(capacity, count, shapes.data(), of_stain.data(), of_gradient.data(), nuclei.data());
}
