#include "options.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <thread>

#include "method.hpp"

namespace pathology {

const char* const help = R"(usage: pathology [OPTIONS] FILE...
       pathology [OPTIONS] --synthetic WIDTH HEIGHT
Finds and measures the nuclei in H&E slides that OpenSlide reads, or in PNG tiles. It may run under mpirun.
  --csv FILE            the table of nuclei (nuclei.csv)
  --picture FILE        a PNG with their outlines (outlines.png)
  --picture-side N      shrink that to at most N pixels a side, or with 0 make none (4096)
  --microns M           the width of a pixel (the slide's own, or else 0.5)
  --tile N              the most pixels a side that a tile answers for (1024)
  --window N            tiles in flight on each rank (two a core, from 4 to 32)
  --background PERCENT  skip a tile of which so much is glass (90)
)";

namespace {

template <class Number>
Number number_from(const std::string& option, const std::string& text, Number least, Number most) {
    Number number{};
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (fault != std::errc() || *end != '\0' || !(number >= least && number <= most)) {
        std::ostringstream cause;
        cause << option << " takes a number from " << least << " to " << most << ", not '" << text << "'";
        throw UsageError(cause.str());
    }
    return number;
}

/// Fewer of larger tiles, so that they take about a gigabyte at most.
int usual_window(int tile_side) {
    const int for_cores = std::clamp(2 * static_cast<int>(std::thread::hardware_concurrency()), 4, 32);
    return std::min(for_cores, (32 << 20) / (tile_side * tile_side));
}

}  // namespace

Options parse_options(int argc, char** argv) {
    Options options;
    for (int at = 1; at < argc; ++at) {
        const std::string word = argv[at];
        const auto value = [&]() -> std::string {
            ++at;
            if (at == argc || *argv[at] == '\0') {
                throw UsageError(word + " lacks a value");
            }
            return argv[at];
        };
        if (word == "--help") {
            options.wants_help = true;
            return options;
        }
        if (word == "--synthetic") {
            const long width = number_from(word, value(), 1L, 1'000'000L);
            options.synthetic = {width - width / 4, width, number_from(word, value(), 1L, 1'000'000L)};
        } else if (word == "--csv") {
            options.table_path = value();
        } else if (word == "--picture") {
            options.picture_path = value();
        } else if (word == "--picture-side") {
            options.picture_side = number_from(word, value(), 0, 16384);
        } else if (word == "--microns") {
            options.microns_a_pixel = number_from(word, value(), finest_microns, coarsest_microns);
        } else if (word == "--tile") {
            options.tile_side = number_from(word, value(), 32, 4096);
        } else if (word == "--window") {
            options.window = number_from(word, value(), 1, 256);
        } else if (word == "--background") {
            options.background_percent = number_from(word, value(), 1.0, 100.0);
        } else if (word.starts_with('-')) {
            throw UsageError("there is no option '" + word + "'");
        } else {
            options.paths.push_back(word);
        }
    }
    if (options.paths.empty() != options.synthetic.has_value()) {
        throw UsageError("give either files or --synthetic");
    }
    options.window = options.window > 0 ? options.window : usual_window(options.tile_side);
    return options;
}

}  // namespace pathology
