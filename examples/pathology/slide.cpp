#include "slide.hpp"

#include <openslide.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <mutex>
#include <stdexcept>

#include "method.hpp"
#include "png.hpp"

namespace pathology {
namespace {

class WholeSlide : public Slide {
public:
    explicit WholeSlide(const std::string& path)
        : path_(path), slide_(openslide_open(path.c_str()), openslide_close) {
        if (!slide_) {
            throw std::runtime_error(
                "'" + path + "' is neither a PNG nor a slide that OpenSlide knows, or it is cut short");
        }
        check("");
        openslide_get_level0_dimensions(slide_.get(), &width, &height);
        const char* across = openslide_get_property_value(slide_.get(), OPENSLIDE_PROPERTY_NAME_MPP_X);
        const char* down = openslide_get_property_value(slide_.get(), OPENSLIDE_PROPERTY_NAME_MPP_Y);
        if (across != nullptr && down != nullptr) {
            microns_a_pixel = std::sqrt(std::strtod(across, nullptr) * std::strtod(down, nullptr));
        }
    }

    void read(const Area& area, std::uint8_t* rgb) override {
        std::vector<std::uint32_t> pixels(area.width * area.height);
        openslide_read_region(slide_.get(), pixels.data(), area.left, area.top, 0, area.width, area.height);
        // A fault spoils the handle, and so the reads beside the one that met it.
        check(" to its end");
        for (const std::uint32_t argb : pixels) {
            // The colours are premultiplied. What was not scanned is transparent, and becomes white.
            for (const int shift : {16, 8, 0}) {
                *rgb++ = (argb >> shift & 255) + 255 - (argb >> 24);
            }
        }
    }

private:
    void check(const std::string& how_far) const {
        if (const char* cause = openslide_get_error(slide_.get())) {
            throw std::runtime_error("cannot read '" + path_ + "'" + how_far + ": " + cause);
        }
    }

    std::string path_;
    std::unique_ptr<openslide_t, void (*)(openslide_t*)> slide_;
};

class PngSlide : public Slide {
public:
    explicit PngSlide(const std::string& path) : path_(path), image_(png_size(path)) {
        width = image_.cols;
        height = image_.rows;
    }

    void read(const Area& area, std::uint8_t* rgb) override {
        if (const std::lock_guard lock(decoding_); image_.rgb.empty()) {
            Image image = read_png(path_);
            if (image.cols != width || image.rows != height) {
                throw std::runtime_error("'" + path_ + "' has changed while it was being read");
            }
            image_ = std::move(image);
        }
        for (long row = 0; row < area.height; ++row) {
            std::copy_n(&image_.rgb[3 * ((area.top + row) * width + area.left)], 3 * area.width,
                        rgb + 3 * row * area.width);
        }
    }

private:
    std::string path_;
    std::mutex decoding_;
    Image image_;
};

class SyntheticSlide : public Slide {
public:
    explicit SyntheticSlide(const SyntheticTissue& tissue) : tissue_(tissue) {
        width = tissue.width;
        height = tissue.height;
        microns_a_pixel = usual_microns;
    }

    void read(const Area& area, std::uint8_t* rgb) override { tissue_.draw(area, rgb); }

private:
    SyntheticTissue tissue_;
};

}  // namespace

std::unique_ptr<Slide> open_slide(const std::string& path) {
    if (is_png(path)) {
        return std::make_unique<PngSlide>(path);
    }
    return std::make_unique<WholeSlide>(path);
}

std::unique_ptr<Slide> synthetic_slide(const SyntheticTissue& tissue) {
    return std::make_unique<SyntheticSlide>(tissue);
}

}  // namespace pathology
