// The plan of a run, which every rank makes alike: its slides, their tiles, and their places in the picture.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "options.hpp"
#include "slide.hpp"

namespace pathology {

struct Source {
    std::string name;
    long width;
    long height;
    double microns_a_pixel;
    long first_tile;
    long picture_left = 0;
    long picture_top = 0;
};

struct Tile {
    const Source* source = nullptr;
    Area core;  ///< Cores cover the slide once.
    Area seen;  ///< The core and a margin. Within a slide all have one size, so that containers are reused.
};

class Survey {
public:
    /// Looks at every file, and throws if one cannot be used.
    explicit Survey(Options options);

    const Options& options() const { return options_; }
    long tiles() const { return tiles_; }
    Tile tile(long number) const;
    std::unique_ptr<Slide> open(const Source& source) const;

    /// Whether a file names no resolution, and neither do the options.
    bool assumes_resolution() const { return assumes_resolution_; }

    /// A pixel of the picture stands for a square of this side.
    long shrinkage() const { return shrinkage_; }
    /// A length on a slide, as a number of the picture's pixels.
    long shrunk(long length) const { return (length + shrinkage_ - 1) / shrinkage_; }
    const Area& picture() const { return picture_; }

private:
    long tiles_along(long length) const { return (length - 1) / options_.tile_side + 1; }
    void add(const std::string& name, const Slide& slide);
    void lay_out_picture();

    Options options_;
    std::vector<Source> sources_;
    long tiles_ = 0;
    bool assumes_resolution_ = false;
    long shrinkage_ = 1;
    Area picture_;
};

}  // namespace pathology
