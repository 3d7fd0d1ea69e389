#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "synthetic.hpp"

namespace pathology {

struct Options {
    std::vector<std::string> paths;
    std::optional<SyntheticTissue> synthetic;
    std::optional<double> microns_a_pixel;
    std::string table_path = "nuclei.csv";
    std::string picture_path = "outlines.png";
    int picture_side = 4096;
    int tile_side = 1024;
    int window = 0;
    double background_percent = 90;
    bool wants_help = false;
};

struct UsageError : std::runtime_error {
    explicit UsageError(const std::string& cause) : std::runtime_error(cause + "; see --help") {}
};

extern const char* const help;

/// Throws a UsageError.
Options parse_options(int argc, char** argv);

}  // namespace pathology
