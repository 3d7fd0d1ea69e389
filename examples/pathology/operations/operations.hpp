// The steps that find and measure nuclei. Each is defined so that only one result is right, whatever the
// order of the work, and so every variant gives the same integers.
//
// Images are row-major, with sides from 1 to `longest_side`. A mask is set where it is not zero, and those
// that are written hold 0 and 1. A region is 8-connected.
#pragma once

#include <cstdint>

#include "nucleus.hpp"

namespace pathology {

constexpr int longest_side = 16384;

/// `darkness` is 255 - R. The masks are R > 4 G, R > 5 G and R > B.
#pragma tutti interface in(rgb[3 * n]) out(darkness[n], reddish[n], red[n], warm[n])
#pragma tutti interface range(n : 1 << 10, 1 << 22) inputs(sift_colours_inputs) flops(6 * n)
void sift_colours(int n, const std::uint8_t* rgb, std::uint8_t* darkness, std::uint8_t* reddish,
                  std::uint8_t* red, std::uint8_t* warm);

/// Colour deconvolution: adds up the `shares` of a pixel's three channels, which are in 65,536ths.
#pragma tutti interface in(shares[768], rgb[3 * n]) out(stain[n])
#pragma tutti interface range(n : 1 << 10, 1 << 22) inputs(unmix_inputs) flops(6 * n)
void unmix(int n, const int* shares, const std::uint8_t* rgb, std::uint8_t* stain);

/// Masks of where the image exceeds its background by more than `high`, and by more than `low`.
#pragma tutti interface in(image[n], background[n])out(strong[n], weak[n])
#pragma tutti interface range(n : 1 << 10, 1 << 22) inputs(threshold_residue_inputs) flops(3 * n)
void threshold_residue(int n, int high, int low, const std::uint8_t* image, const std::uint8_t* background,
                       std::uint8_t* strong, std::uint8_t* weak);

/// The mask, less what is both `blood` and `warm`.
#pragma tutti interface in(mask[n], blood[n], warm[n])out(kept[n])
#pragma tutti interface range(n : 1 << 10, 1 << 22) inputs(drop_blood_inputs) flops(2 * n)
void drop_blood(int n, const std::uint8_t* mask, const std::uint8_t* blood, const std::uint8_t* warm,
                std::uint8_t* kept);

/// A quarter of the length of Sobel's gradient, rounded down, and at most 255. Edge pixels repeat outwards.
#pragma tutti interface in(image[rows * cols]) out(gradient[rows * cols]) flops(18 * rows * cols)
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(take_gradient_inputs)
void take_gradient(int rows, int cols, const std::uint8_t* image, std::uint8_t* gradient);

/// Erodes and then dilates with the pixels that lie within `radius`, and inside the image.
#pragma tutti interface in(image[rows * cols]) out(opened[rows * cols]) flops(8 * radius * rows * cols)
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) range(radius : 1, 24)
#pragma tutti interface inputs(open_disk_inputs)
void open_disk(int rows, int cols, int radius, const std::uint8_t* image, std::uint8_t* opened);

/// Dilates the marker under the limit until nothing changes.
#pragma tutti interface in(marker[rows * cols], limit[rows * cols]) out(raised[rows * cols])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(reconstruct_inputs)
void reconstruct(int rows, int cols, const std::uint8_t* marker, const std::uint8_t* limit,
                 std::uint8_t* raised);

/// Keeps the regions that hold a seed.
#pragma tutti interface in(mask[rows * cols], seeds[rows * cols]) out(kept[rows * cols])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(select_regions_inputs)
void select_regions(int rows, int cols, const std::uint8_t* mask, const std::uint8_t* seeds,
                    std::uint8_t* kept);

/// Keeps the regions of `least` to `most` pixels.
#pragma tutti interface in(mask[rows * cols]) out(kept[rows * cols])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(filter_areas_inputs)
void filter_areas(int rows, int cols, int least, int most, const std::uint8_t* mask, std::uint8_t* kept);

/// Sets the pixels from which no 4-connected path of unset ones leaves the image.
#pragma tutti interface in(mask[rows * cols]) out(filled[rows * cols])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(fill_holes_inputs)
void fill_holes(int rows, int cols, const std::uint8_t* mask, std::uint8_t* filled);

/// Numbers the regions from 1, in the order of their first pixels. The rest is 0.
#pragma tutti interface in(mask[rows * cols]) out(labels[rows * cols])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(label_regions_inputs)
void label_regions(int rows, int cols, const std::uint8_t* mask, int* labels);

/// The square of the Euclidean distance to the nearest pixel that is unset, or outside the image.
#pragma tutti interface in(mask[rows * cols]) out(squares[rows * cols])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(measure_distances_inputs)
void measure_distances(int rows, int cols, const std::uint8_t* mask, int* squares);

/// The h-maxima transform: the distances in sixteenths, reconstructed under themselves plus `depth`. No peak
/// is left that stood `depth` or less above a saddle. Zero stays zero.
#pragma tutti interface in(squares[rows * cols]) out(relief[rows * cols])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(level_peaks_inputs)
void level_peaks(int rows, int cols, int depth, const int* squares, std::uint16_t* relief);

/// The watershed: a mask of the relief above zero, in which no two peaks' slopes touch. A pixel goes with its
/// highest neighbour, and on a plateau towards the nearest way up. `waves.hpp` has the rules for ties.
#pragma tutti interface in(relief[rows * cols]) out(parted[rows * cols])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(part_basins_inputs)
void part_basins(int rows, int cols, const std::uint16_t* relief, std::uint8_t* parted);

/// The shapes of labels 1 to `capacity`. One that is not used has no area.
#pragma tutti interface in(labels[rows * cols]) out(shapes[capacity])
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(measure_shapes_inputs)
void measure_shapes(int rows, int cols, int capacity, const int* labels, Shape* shapes);

/// The statistics of the image's histogram under each label, or zeros.
#pragma tutti interface in(labels[rows * cols], shapes[capacity], image[rows * cols])
#pragma tutti interface out(statistics[capacity * statistic_count]) tolerance(1e-6)
#pragma tutti interface range(rows : 32, 2048) range(cols : 32, 2048) inputs(measure_texture_inputs)
void measure_texture(int rows, int cols, int capacity, const int* labels, const Shape* shapes,
                     const std::uint8_t* image, float* statistics);

/// Joins the first `count` of each, so that no more need leave a device.
#pragma tutti interface in(shapes[capacity], of_stain[capacity * statistic_count])
#pragma tutti interface in(of_gradient[capacity * statistic_count]) out(nuclei[count])
#pragma tutti interface range(capacity : 32, 1 << 17) inputs(collect_nuclei_inputs)
void collect_nuclei(int capacity, int count, const Shape* shapes, const float* of_stain,
                    const float* of_gradient, Nucleus* nuclei);

}  // namespace pathology
