#include "measures.hpp"

#include <unordered_map>

#include "bands.hpp"
#include "operations.hpp"

namespace pathology {
namespace {

using std::uint8_t;

void merge(Shape& shape, const Shape& part) {
    shape = {shape.area + part.area,
             std::min(shape.first_pixel, part.first_pixel),
             std::min(shape.left, part.left),
             std::min(shape.top, part.top),
             std::max(shape.right, part.right),
             std::max(shape.bottom, part.bottom),
             shape.sum_x + part.sum_x,
             shape.sum_y + part.sum_y};
}

/// Calls `take(index, run)` for each run of one label.
template <class Take>
void for_each_labelled_run(Band band, int cols, int capacity, const int* labels, const Take& take) {
    for (long y = band.first; y < band.end; ++y) {
        for_each_run(labels + y * cols, cols, [&](int x, int end) {
            while (x < end) {
                const Shape run = run_from(x, static_cast<int>(y), cols, labels);
                if (const int label = labels[run.first_pixel]; label > 0 && label <= capacity) {
                    take(label - 1, run);
                }
                x += run.area;
            }
        });
    }
}

void measure_one_texture(int index, long cols, const int* labels, const Shape* shapes, const uint8_t* image,
                         float* statistics) {
    const Shape shape = shapes[index];
    float* own = statistics + 1L * index * statistic_count;
    if (shape.area == 0) {
        std::fill_n(own, statistic_count, 0.0F);
        return;
    }
    int counts[histogram_bins] = {};
    for (long y = shape.top; y <= shape.bottom; ++y) {
        for (long at = y * cols + shape.left; at <= y * cols + shape.right; ++at) {
            counts[image[at]] += labels[at] == index + 1 ? 1 : 0;
        }
    }
    summarise(counts, shape.area, own);
}

}  // namespace

#pragma tutti variant(measure_shapes) target(cpu)
void measure_shapes_cpu(int rows, int cols, int capacity, const int* labels, Shape* shapes) {
    std::fill_n(shapes, capacity, empty_shape());
    for_each_labelled_run({0, 0, rows}, cols, capacity, labels,
                          [=](int index, const Shape& run) { merge(shapes[index], run); });
}

#pragma tutti variant(measure_shapes) target(openmp)
void measure_shapes_openmp(int rows, int cols, int capacity, const int* labels, Shape* shapes) {
    const int bands = bands_for_team(rows);
    for_each_band(bands, capacity,
                  [=](Band some) { std::fill(shapes + some.first, shapes + some.end, empty_shape()); });
    for_each_band(bands, rows, [=](Band band) {
        std::unordered_map<int, Shape> parts;
        for_each_labelled_run(band, cols, capacity, labels, [&](int index, const Shape& run) {
            merge(parts.try_emplace(index, empty_shape()).first->second, run);
        });
#pragma omp critical(pathology_shapes)
        for (const auto& part : parts) {
            merge(shapes[part.first], part.second);
        }
    });
}

#pragma tutti variant(measure_texture) target(cpu)
void measure_texture_cpu(int /*rows*/, int cols, int capacity, const int* labels, const Shape* shapes,
                         const uint8_t* image, float* statistics) {
    for (int index = 0; index < capacity; ++index) {
        measure_one_texture(index, cols, labels, shapes, image, statistics);
    }
}

// The labels in use are the first few, so threads take small turns.
#pragma tutti variant(measure_texture) target(openmp)
void measure_texture_openmp(int /*rows*/, int cols, int capacity, const int* labels, const Shape* shapes,
                            const uint8_t* image, float* statistics) {
#pragma omp parallel for schedule(static, 16)
    for (int index = 0; index < capacity; ++index) {
        measure_one_texture(index, cols, labels, shapes, image, statistics);
    }
}

#pragma tutti variant(collect_nuclei) target(cpu) when(count <= capacity)
void collect_nuclei_cpu([[maybe_unused]] int capacity, int count, const Shape* shapes, const float* of_stain,
                        const float* of_gradient, Nucleus* nuclei) {
    for (int at = 0; at < count; ++at) {
        collect_nucleus(at, shapes, of_stain, of_gradient, nuclei);
    }
}

#pragma tutti variant(collect_nuclei) target(openmp) when(count <= capacity)
void collect_nuclei_openmp([[maybe_unused]] int capacity, int count, const Shape* shapes,
                           const float* of_stain, const float* of_gradient, Nucleus* nuclei) {
#pragma omp parallel for
    for (int at = 0; at < count; ++at) {
        collect_nucleus(at, shapes, of_stain, of_gradient, nuclei);
    }
}

}  // namespace pathology
