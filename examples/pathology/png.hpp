// PNG files, through libpng alone. Each function throws a std::runtime_error that names the file.
#pragma once

#include <cstdio>
#include <string>

#include "image.hpp"

namespace pathology {

/// A PNG is decoded whole, so a larger picture belongs in a slide's format.
constexpr long most_png_pixels = 1L << 28;

/// By its first bytes.
bool is_png(const std::string& path);

/// Reads only the header, and gives no pixels.
Image png_size(const std::string& path);

/// Any colour type, depth and interlacing. Levels are taken as stored, whatever gamma the file names, and
/// what is transparent becomes white, as glass is.
Image read_png(const std::string& path);

void write_png(const Image& image, std::FILE* file, const std::string& path);

}  // namespace pathology
