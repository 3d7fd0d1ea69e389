#include "samples.hpp"

#include <omp.h>

#include <algorithm>
#include <random>

#include "method.hpp"
#include "operations/variants.hpp"

using namespace pathology;

namespace {

template <class Level>
Plane plane_of(int rows, int cols, Level level) {
    Plane plane(1UL * rows * cols);
    for (int at = 0; at < rows * cols; ++at) {
        plane[at] = level(at % cols, at / cols);
    }
    return plane;
}

/// One corridor, which winds from the top left corner to the middle.
bool is_in_spiral(int x, int y, int rows, int cols) {
    const int ring = std::min({x, y, cols - 1 - x, rows - 1 - y});
    return (ring % 2 == 0) != (x == ring && y == ring + 1);
}

template <class T>
T argument(T value) {
    return value;
}

template <class T>
auto argument(std::vector<T>& values) {
    return values.data();
}

template <class T>
auto argument(const std::vector<T>& values) {
    return values.data();
}

}  // namespace

Sample tissue_sample(const std::string& name, const Image& image, int radius) {
    const int n = image.rows * image.cols;
    Sample sample{name, image, radius, Plane(n), Plane(n), Plane(n), Plane(n)};
    sample.grey = plane_of(1, n, [&](long at, int) { return 255 - image.rgb[3 * at]; });
    Plane background(n);
    open_disk_cpu(image.rows, image.cols, radius, sample.grey.data(), sample.marker.data());
    reconstruct_cpu(image.rows, image.cols, sample.marker.data(), sample.grey.data(), background.data());
    threshold_residue_cpu(n, 80, 45, sample.grey.data(), background.data(), sample.seeds.data(),
                          sample.mask.data());
    return sample;
}

std::vector<Sample> made_up_samples(int rows, int cols) {
    std::mt19937 random(1000 * rows + cols);
    const auto plane = [=](auto level) { return plane_of(rows, cols, level); };
    const auto noise = [&](unsigned percent) {
        return plane([&](int, int) { return random() % 100 < percent ? 1 + random() % 255 : 0; });
    };
    std::vector<Sample> samples;
    const auto add = [&](const std::string& name, int radius, const Plane& grey, const Plane& marker) {
        const Image image{rows, cols, plane_of(rows, 3 * cols, [&](int, int) { return random() % 256; })};
        samples.push_back({name + "-" + std::to_string(cols) + "x" + std::to_string(rows), image, radius,
                           grey, marker, grey, marker});
    };
    const Plane corner = plane([](int x, int y) { return x + y == 0 ? 255 : 0; });
    add("empty", 2, noise(0), noise(50));
    add("full", 0, plane([](int, int) { return 255; }), corner);
    add("chequered", 1, plane([](int x, int y) { return (x + y + 1) % 2 * 200; }), corner);
    add("spiral", 1, plane([=](int x, int y) { return is_in_spiral(x, y, rows, cols) ? 9 : 0; }), corner);
    add("sparse", 3, noise(40), noise(5));
    add("dense", 2, noise(62), noise(1));
    add("rough", 45, noise(100), noise(1));
    add("terraced", 9, plane([&](int, int) { return random() % 200 == 0 ? 0 : 1 + random() % 20 / 9; }),
        noise(1));
    Plane blobs = noise(0);
    for (int blob = 0; blob <= rows * cols / 300; ++blob) {
        const auto centre = static_cast<int>(random() % blobs.size());
        const auto reach = static_cast<int>(2 + random() % 9);
        for (int y = std::max(centre / cols - reach, 0); y < std::min(centre / cols + reach, rows); ++y) {
            for (int x = std::max(centre % cols - reach, 0); x < std::min(centre % cols + reach, cols); ++x) {
                const int right = x - centre % cols;
                const int down = y - centre / cols;
                blobs[y * cols + x] += std::max(0, reach * reach - right * right - down * down);
            }
        }
    }
    add("blobs", 4, blobs, noise(1));
    return samples;
}

Outputs apply_each_operation(const Sample& sample, int bands) {
    const auto call = [bands](auto by_name, auto in_bands, auto&&... arguments) {
        if (bands > 0) {
            omp_set_num_threads(bands);
        }
        (bands > 0 ? in_bands : by_name)(argument(arguments)...);
    };
    const int rows = sample.image.rows;
    const int cols = sample.image.cols;
    const int n = rows * cols;
    Outputs outputs;
    // What a variant leaves unwritten then shows.
    const auto out = [&](const std::string& name) -> Plane& { return outputs[name] = Plane(n, 77 + bands); };

    call(sift_colours, sift_colours_openmp, n, sample.image.rgb, out("sift_colours.darkness"),
         out("sift_colours.reddish"), out("sift_colours.red"), out("sift_colours.warm"));
    call(unmix, unmix_openmp, n, haematoxylin_shares(), sample.image.rgb, out("unmix"));
    call(threshold_residue, threshold_residue_openmp, n, 80, 45, sample.grey, sample.marker,
         out("threshold_residue.strong"), out("threshold_residue.weak"));
    call(drop_blood, drop_blood_openmp, n, sample.mask, sample.seeds, outputs["sift_colours.warm"],
         out("drop_blood"));
    call(take_gradient, take_gradient_openmp, rows, cols, sample.grey, out("take_gradient"));
    call(open_disk, open_disk_openmp, rows, cols, sample.radius, sample.grey, out("open_disk"));
    call(reconstruct, reconstruct_openmp, rows, cols, sample.marker, sample.grey, out("reconstruct"));
    call(select_regions, select_regions_openmp, rows, cols, sample.mask, sample.seeds, out("select_regions"));
    call(filter_areas, filter_areas_openmp, rows, cols, 11, 1000, sample.mask, out("filter_areas"));
    call(fill_holes, fill_holes_openmp, rows, cols, sample.mask, out("fill_holes"));

    std::vector<int> squares(n, -1);
    std::vector<std::uint16_t> relief(n, 77);
    call(measure_distances, measure_distances_openmp, rows, cols, sample.mask, squares);
    call(level_peaks, level_peaks_openmp, rows, cols, 16, squares, relief);
    call(part_basins, part_basins_openmp, rows, cols, relief, out("part_basins"));
    call(part_basins, part_basins_openmp, rows, cols,
         std::vector<std::uint16_t>(sample.grey.begin(), sample.grey.end()), out("part_basins.grey"));
    outputs["measure_distances"] = bytes_of(squares);
    outputs["level_peaks"] = bytes_of(relief);

    // Some samples have more labels than this.
    const int capacity = n / 100 + 2;
    std::vector<int> labels(n, -1);
    std::vector<Shape> shapes(capacity);
    std::vector<float> statistics(shapes.size() * statistic_count, -1);
    call(label_regions, label_regions_openmp, rows, cols, sample.mask, labels);
    call(measure_shapes, measure_shapes_openmp, rows, cols, capacity, labels, shapes);
    call(measure_texture, measure_texture_openmp, rows, cols, capacity, labels, shapes, sample.grey,
         statistics);
    outputs["label_regions"] = bytes_of(labels);
    outputs["measure_shapes"] = bytes_of(shapes);
    outputs["measure_texture"] = bytes_of(statistics);

    std::ranges::generate(statistics, [next = 0.0F]() mutable { return next++; });
    std::vector<Nucleus> nuclei(capacity - 1);
    call(collect_nuclei, collect_nuclei_openmp, capacity, capacity - 1, shapes, statistics,
         std::vector<float>(statistics.rbegin(), statistics.rend()), nuclei);
    outputs["collect_nuclei"] = bytes_of(nuclei);
    return outputs;
}
