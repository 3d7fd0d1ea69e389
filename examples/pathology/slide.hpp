// Where pixels come from. A fault is a std::runtime_error that names the file.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "image.hpp"
#include "synthetic.hpp"

namespace pathology {

class Slide {
public:
    virtual ~Slide() = default;

    /// The area lies within the slide. Several threads may read at once.
    virtual void read(const Area& area, std::uint8_t* rgb) = 0;

    long width = 0;
    long height = 0;
    std::optional<double> microns_a_pixel;
};

/// A PNG, or anything that OpenSlide knows, whatever its name. No pixel is decoded yet.
std::unique_ptr<Slide> open_slide(const std::string& path);

std::unique_ptr<Slide> synthetic_slide(const SyntheticTissue& tissue);

}  // namespace pathology
