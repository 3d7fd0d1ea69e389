// Inputs for the pathology example's operations, and what each of them makes of those.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "image.hpp"

using Plane = std::vector<std::uint8_t>;

struct Sample {
    std::string name;
    pathology::Image image;
    int radius;
    Plane grey, marker, mask, seeds;
};

/// With the images and masks that the method meets in it.
Sample tissue_sample(const std::string& name, const pathology::Image& image, int radius);

/// Seeded noise, blobs and awkward patterns.
std::vector<Sample> made_up_samples(int rows, int cols);

/// By the operation's name, and after a dot the case. Statistics are floats, and the rest is exact.
using Outputs = std::map<std::string, Plane>;

/// With `bands`, the OpenMP variants are called directly on so many threads, however few the cores.
Outputs apply_each_operation(const Sample& sample, int bands = 0);

template <class T>
Plane bytes_of(const std::vector<T>& values) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
    return {first, first + values.size() * sizeof(T)};
}
