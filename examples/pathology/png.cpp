#include "png.hpp"

#include <png.h>

#include <cerrno>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace pathology {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

File open_to_read(const std::string& path) {
    File file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) {
        throw std::runtime_error("cannot open '" + path + "': " + std::strerror(errno));
    }
    return file;
}

/// libpng's simple interface would convert gamma, and take 16-bit levels for linear ones.
class Reader {
public:
    explicit Reader(const std::string& path)
        : path_(path),
          file_(open_to_read(path)),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, give_up,
                                      [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
    }
    ~Reader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    Image read_size() {
        attempt([this] {
            png_init_io(png_, file_.get());
            png_read_info(png_, info_);
        });
        const long rows = png_get_image_height(png_, info_);
        const long cols = png_get_image_width(png_, info_);
        if (rows * cols > most_png_pixels) {
            throw std::runtime_error("'" + path_ + "' has " + std::to_string(cols) + " x " +
                                     std::to_string(rows) + " pixels, and a PNG may have " +
                                     std::to_string(most_png_pixels) + "; save it as a tiled TIFF");
        }
        return {static_cast<int>(rows), static_cast<int>(cols), {}};
    }

    void read_rgba(long rows, long cols, std::uint8_t* rgba) {
        attempt([&] {
            png_set_expand(png_);
            png_set_scale_16(png_);
            png_set_gray_to_rgb(png_);
            png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
            const int passes = png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
            for (long row = 0; row < passes * rows; ++row) {
                png_read_row(png_, rgba + 4 * cols * (row % rows), nullptr);
            }
            png_read_end(png_, nullptr);
        });
    }

private:
    static void give_up(png_structp png, png_const_charp cause) {
        static_cast<Reader*>(png_get_error_ptr(png))->cause_ = cause;
        png_longjmp(png, 1);
    }

    /// libpng jumps out of `calls`, which so may own nothing.
    template <class Calls>
    void attempt(const Calls& calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw std::runtime_error("cannot read '" + path_ + "' as a PNG: " +
                                     (std::feof(file_.get()) != 0 ? "it is cut short" : cause_));
        }
        calls();
    }

    std::string path_;
    std::string cause_;
    File file_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

bool is_png(const std::string& path) {
    // The rest of the signature is there to show damage, which libpng then names.
    png_byte start[4];
    const File file = open_to_read(path);
    const std::size_t count = std::fread(start, 1, sizeof start, file.get());
    if (std::ferror(file.get()) != 0) {
        throw std::runtime_error("cannot read '" + path + "': " + std::strerror(errno));
    }
    return count == sizeof start && png_sig_cmp(start, 0, sizeof start) == 0;
}

Image png_size(const std::string& path) {
    return Reader(path).read_size();
}

Image read_png(const std::string& path) {
    Reader reader(path);
    Image image = reader.read_size();
    const std::size_t pixels = 1UL * image.rows * image.cols;
    // Left untouched, so a header that promises more than the file holds costs no memory.
    const auto rgba = std::make_unique_for_overwrite<std::uint8_t[]>(4 * pixels);
    reader.read_rgba(image.rows, image.cols, rgba.get());
    image.rgb.resize(3 * pixels);
    for (std::size_t at = 0; at < pixels; ++at) {
        const int alpha = rgba[4 * at + 3];
        for (int channel = 0; channel < 3; ++channel) {
            image.rgb[3 * at + channel] = 255 - ((255 - rgba[4 * at + channel]) * alpha + 127) / 255;
        }
    }
    return image;
}

void write_png(const Image& image, std::FILE* file, const std::string& path) {
    png_image header{};
    header.version = PNG_IMAGE_VERSION;
    header.width = image.cols;
    header.height = image.rows;
    header.format = PNG_FORMAT_RGB;
    header.flags = PNG_IMAGE_FLAG_FAST;
    if (png_image_write_to_stdio(&header, file, 0, image.rgb.data(), 0, nullptr) == 0) {
        throw std::runtime_error("cannot write '" + path +
                                 "': " + (std::ferror(file) != 0 ? std::strerror(errno) : header.message));
    }
}

}  // namespace pathology
