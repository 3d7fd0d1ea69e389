#include "report.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "png.hpp"

namespace pathology {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::uint8_t, 3> outline_colour{0, 255, 0};
constexpr std::array<const char*, statistic_count> statistic_names{
    "mean", "deviation", "minimum", "maximum", "entropy", "energy", "skewness", "kurtosis"};

/// Quoted, and so that no spreadsheet takes it for a formula.
std::string path_as_field(const std::string& path) {
    std::string field = path.find_first_of("=+-@\t\r") == 0 ? "\"./" : "\"";
    for (const char letter : path) {
        field.append(letter == '"' ? 2 : 1, letter);
    }
    return field + '"';
}

/// Returns the table's path.
const std::string& check_outputs(const Options& options) {
    const auto refuse_if_same = [](const std::string& output, const std::string& other, const char* role) {
        // An unnamed pipe has no canonical path.
        std::error_code ignored;
        const fs::path written = fs::weakly_canonical(fs::absolute(output), ignored);
        if (!written.empty() && written == fs::weakly_canonical(fs::absolute(other), ignored) &&
            !fs::is_character_file(output)) {
            throw UsageError("'" + output + "' would be written, but is also " + role);
        }
    };
    for (const std::string& input : options.paths) {
        refuse_if_same(options.table_path, input, "an input");
        if (options.picture_side > 0) {
            refuse_if_same(options.picture_path, input, "an input");
        }
    }
    if (options.picture_side > 0) {
        refuse_if_same(options.picture_path, options.table_path, "the table");
    }
    return options.table_path;
}

}  // namespace

Report::Report(const Survey& survey) : survey_(survey), table_(check_outputs(survey.options())) {
    if (survey.options().picture_side > 0) {
        picture_file_.emplace(survey.options().picture_path);
        const Area& area = survey.picture();
        is_outline_.resize(area.width * area.height);
        picture_ = {static_cast<int>(area.height), static_cast<int>(area.width),
                    std::vector<std::uint8_t>(3 * is_outline_.size(), 255)};
    }
    std::fputs("source,x,y,left,top,width,height,pixels,square_microns", table_.file());
    for (const char* image : {"stain", "gradient"}) {
        for (const char* statistic : statistic_names) {
            std::fprintf(table_.file(), ",%s_%s", image, statistic);
        }
    }
    std::fputc('\n', table_.file());
}

void Report::add(long number, Findings findings) {
    const Tile tile = survey_.tile(number);
    seams_.drop_repeats(tile, findings.nuclei);
    for (const Found& found : findings.nuclei) {
        add_row(tile, found.nucleus);
        // Painted last, since they reach into later tiles' patches.
        for (const std::int32_t pixel : found.outline) {
            is_outline_[pixel] = true;
        }
    }
    table_.flush();
    if (!findings.nuclei.empty()) {
        table_.keep();
    }
    if (picture_file_) {
        const Area area = patch_area(survey_, tile);
        for (long row = 0; row < area.height; ++row) {
            std::copy_n(findings.patch.data() + 3 * row * area.width, 3 * area.width,
                        picture_.rgb.data() + 3 * ((area.top + row) * picture_.cols + area.left));
        }
    }
    if (const auto& synthetic = survey_.options().synthetic) {
        drawn_nuclei_ += synthetic->nuclei(tile.core).size();
    }
    ++tiles_;
    background_tiles_ += findings.is_background ? 1 : 0;
    nuclei_ += std::ssize(findings.nuclei);
    show_progress();
}

void Report::add_row(const Tile& tile, const Nucleus& nucleus) {
    const Shape& shape = nucleus.shape;
    const auto centre = [&](long origin, unsigned long long sum) {
        return static_cast<double>(origin * shape.area + sum) / shape.area;
    };
    const double microns = tile.source->microns_a_pixel;
    std::fprintf(table_.file(), "%s,%.2f,%.2f,%ld,%ld,%d,%d,%d,%.2f",
                 path_as_field(tile.source->name).c_str(), centre(tile.seen.left, shape.sum_x),
                 centre(tile.seen.top, shape.sum_y), tile.seen.left + shape.left, tile.seen.top + shape.top,
                 shape.right - shape.left + 1, shape.bottom - shape.top + 1, shape.area,
                 shape.area * microns * microns);
    for (const float* statistics : {nucleus.stain, nucleus.gradient}) {
        for (int statistic = 0; statistic < statistic_count; ++statistic) {
            // Variants' rounding errors may give what should be zero either sign.
            std::fprintf(table_.file(), ",%.6g",
                         std::abs(statistics[statistic]) < 1e-9F ? 0 : statistics[statistic]);
        }
    }
    std::fputc('\n', table_.file());
}

/// A terminal's line is rewritten. A log gets one for each tenth.
void Report::show_progress() const {
    const long all = survey_.tiles();
    const bool is_terminal = isatty(STDERR_FILENO) != 0;
    if (is_terminal || 10 * tiles_ / all != 10 * (tiles_ - 1) / all) {
        std::fprintf(stderr, "[%3ld%%] %ld of %ld tiles, %ld nuclei%c", 100 * tiles_ / all, tiles_, all,
                     nuclei_, is_terminal && tiles_ < all ? '\r' : '\n');
    }
}

void Report::publish() {
    table_.publish();
    is_table_published_ = true;
    if (picture_file_) {
        for (std::size_t pixel = 0; pixel < is_outline_.size(); ++pixel) {
            if (is_outline_[pixel]) {
                std::ranges::copy(outline_colour, &picture_.rgb[3 * pixel]);
            }
        }
        write_png(picture_, picture_file_->file(), picture_file_->path());
        picture_file_->publish();
    }
    std::printf("tiles %ld\nbackground_tiles %ld\nnuclei %ld\n", tiles_, background_tiles_, nuclei_);
    if (survey_.options().synthetic) {
        std::printf("drawn_nuclei %zu\n", drawn_nuclei_);
    }
}

void Report::say_what_is_kept() const {
    if (nuclei_ > 0) {
        std::fprintf(stderr, "pathology: note: the %ld nuclei of %ld of the %ld tiles are in '%s'\n", nuclei_,
                     tiles_, survey_.tiles(),
                     (is_table_published_ ? survey_.options().table_path : table_.path()).c_str());
    }
}

}  // namespace pathology
