#include "survey.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "method.hpp"

namespace pathology {
namespace {

/// The radius of the largest round nucleus, the width of the disk that finds its background, and some more.
constexpr double margin_microns = 24;

struct Stretch {
    long first;
    long length;
};

Stretch core_along(long length, long parts, long part) {
    return {length * part / parts, length * (part + 1) / parts - length * part / parts};
}

Stretch seen_along(long length, long parts, long part, long margin) {
    const long seen = std::min(length, (length - 1) / parts + 1 + 2 * margin);
    return {std::clamp(core_along(length, parts, part).first - margin, 0L, length - seen), seen};
}

Area area_of(Stretch across, Stretch down) {
    return {across.first, down.first, across.length, down.length};
}

}  // namespace

Survey::Survey(Options options) : options_(std::move(options)) {
    if (options_.synthetic) {
        add("synthetic", *synthetic_slide(*options_.synthetic));
    }
    for (const std::string& path : options_.paths) {
        add(path, *open_slide(path));
    }
    if (options_.picture_side > 0) {
        lay_out_picture();
    }
}

void Survey::add(const std::string& name, const Slide& slide) {
    assumes_resolution_ = assumes_resolution_ || (!options_.microns_a_pixel && !slide.microns_a_pixel);
    const double microns = options_.microns_a_pixel.value_or(slide.microns_a_pixel.value_or(usual_microns));
    try {
        static_cast<void>(Method(microns));
    } catch (const std::invalid_argument& error) {
        throw std::runtime_error("in '" + name + "' " + error.what() + "; if that is wrong, give --microns");
    }
    sources_.push_back({name, slide.width, slide.height, microns, tiles_});
    tiles_ += tiles_along(slide.width) * tiles_along(slide.height);
}

/// Several slides stand in a grid, in rows from the top left.
void Survey::lay_out_picture() {
    const long count = std::ssize(sources_);
    const auto columns = static_cast<long>(std::ceil(std::sqrt(count)));
    const long rows = (count - 1) / columns + 1;
    const long width = std::ranges::max_element(sources_, {}, &Source::width)->width;
    const long height = std::ranges::max_element(sources_, {}, &Source::height)->height;
    const auto to_fit = [this](long length, long cells) {
        return (length - 1) / std::max(options_.picture_side / cells, 1L) + 1;
    };
    shrinkage_ = std::max(to_fit(width, columns), to_fit(height, rows));
    picture_ = {0, 0, columns * shrunk(width), rows * shrunk(height)};
    for (long at = 0; at < count; ++at) {
        sources_[at].picture_left = at % columns * shrunk(width);
        sources_[at].picture_top = at / columns * shrunk(height);
    }
}

Tile Survey::tile(long number) const {
    const Source& source = *std::prev(std::ranges::upper_bound(sources_, number, {}, &Source::first_tile));
    const long columns = tiles_along(source.width);
    const long rows = tiles_along(source.height);
    const long column = (number - source.first_tile) % columns;
    const long row = (number - source.first_tile) / columns;
    const long margin = std::lround(margin_microns / source.microns_a_pixel);
    return {&source, area_of(core_along(source.width, columns, column), core_along(source.height, rows, row)),
            area_of(seen_along(source.width, columns, column, margin),
                    seen_along(source.height, rows, row, margin))};
}

std::unique_ptr<Slide> Survey::open(const Source& source) const {
    std::unique_ptr<Slide> slide =
        options_.synthetic ? synthetic_slide(*options_.synthetic) : open_slide(source.name);
    if (slide->width != source.width || slide->height != source.height) {
        throw std::runtime_error("'" + source.name + "' has changed while it was being read");
    }
    return slide;
}

}  // namespace pathology
