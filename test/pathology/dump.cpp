// Writes samples and what the operations make of them as raw arrays, a folder each, for reference_test.py.
#include <filesystem>
#include <fstream>
#include <iostream>

#include "pipeline.hpp"
#include "png.hpp"
#include "samples.hpp"

using namespace pathology;

namespace {

void dump(const std::filesystem::path& folder, const Sample& sample, Outputs arrays) {
    arrays.merge(apply_each_operation(sample));
    arrays.insert({{"header", bytes_of<int>({sample.image.rows, sample.image.cols, sample.radius})},
                   {"rgb", sample.image.rgb},
                   {"grey", sample.grey},
                   {"marker", sample.marker},
                   {"mask", sample.mask},
                   {"seeds", sample.seeds}});
    std::filesystem::create_directories(folder / sample.name);
    for (const auto& [name, bytes] : arrays) {
        std::ofstream(folder / sample.name / name, std::ios::binary)
            .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc == 2) {
        for (const auto& [rows, cols] : {std::pair{1, 1}, {1, 19}, {23, 1}, {41, 67}}) {
            for (Sample& sample : made_up_samples(rows, cols)) {
                // The reference's memory grows with the fourth power of this.
                sample.radius = std::min(sample.radius, 12);
                dump(argv[1], sample, {});
            }
        }
    } else if (argc == 4) {
        const Image image = read_png(argv[2]);
        const Method method(std::stod(argv[3]));
        TilePipeline pipeline(image.rows, image.cols, method);
        pipeline.submit(TilePipeline::Bytes(image.rgb));
        const auto labels = pipeline.labels().read();
        dump(argv[1], tissue_sample("tile", image, method.background_radius),
             {{"pipeline.labels", bytes_of<int>({labels.begin(), labels.end()})},
              {"pipeline.nuclei", bytes_of(pipeline.results())}});
    } else {
        std::cerr << "usage: pathology-dump FOLDER [TILE.png MICRONS]\n";
        return 2;
    }
}
