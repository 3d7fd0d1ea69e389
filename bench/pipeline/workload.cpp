#include "workload.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "../common/timing.hpp"
#include "png.hpp"
#include "synthetic.hpp"

using pathology::Image;
using pathology::Message;
using pathology::Nucleus;

namespace {

constexpr int synthetic_images = 2;

std::vector<Image> load_images(const std::vector<std::string>& paths, int side) {
    std::vector<Image> images;
    for (const std::string& path : paths) {
        images.push_back(pathology::read_png(path));
        if (images.back().rows != images[0].rows || images.back().cols != images[0].cols) {
            throw std::runtime_error("'" + path + "' is not of the size of '" + paths[0] + "'");
        }
    }
    for (long index = 0; paths.empty() && index < synthetic_images; ++index) {
        images.push_back({side, side, std::vector<std::uint8_t>(3UL * side * side)});
        pathology::SyntheticTissue().draw({index * side, 0, side, side}, images.back().rgb.data());
    }
    return images;
}

/// The variants' statistics differ by rounding.
bool agree(const Nucleus& one, const Nucleus& other) {
    const auto is_near = [](float a, float b) { return std::abs(a - b) <= 1e-5F * (1 + std::abs(b)); };
    return one.shape == other.shape && std::ranges::equal(one.stain, other.stain, is_near) &&
           std::ranges::equal(one.gradient, other.gradient, is_near);
}

}  // namespace

Nuclei nuclei_in(const void* output, const Graph& graph) {
    const std::span all(static_cast<const Nucleus*>(output), graph.data.back().bytes / sizeof(Nucleus));
    return {all.begin(), std::ranges::partition_point(all, [](auto& one) { return one.shape.area > 0; })};
}

Workload::Workload(const std::vector<std::string>& paths, int synthetic_side, int tile_count, int window_size)
    : images(load_images(paths, synthetic_side)),
      graph(images[0].rows, images[0].cols),
      tiles(tile_count),
      window(std::min(window_size, tile_count)) {
    HostTile tile(graph);
    for (const Image& image : images) {
        std::ranges::copy(image.rgb, tile.arrays[Graph::input].begin());
        for (const Call& call : graph.calls) {
            call.run(call.on_core, tile.addresses);
        }
        expected.push_back(nuclei_in(tile.addresses[graph.output()], graph));
        if (expected.back().size() * sizeof(Nucleus) == graph.data.back().bytes) {
            throw std::runtime_error("an image has more nuclei than the baseline has room for");
        }
    }
}

double Workload::run(Slots& slots, int count, const Dealer& deal) const {
    // A slot's image changes with each use, so that a stale result is a wrong one.
    const auto image_of = [this](long tile) {
        return static_cast<int>((tile % window + tile / window) % std::ssize(images));
    };
    int started = 0;
    int finished = 0;
    std::vector<Message> results;
    const pathology::TileWork work = {
        [&](long tile) { slots.start(started++ % window, image_of(tile)); },
        [&](long /*tile*/) {
            const Nuclei nuclei = slots.finish(finished++ % window);
            const auto* bytes = reinterpret_cast<const char*>(nuclei.data());
            return Message(bytes, bytes + nuclei.size() * sizeof(Nucleus));
        },
        [&](long /*tile*/, const Message& result) { results.push_back(result); }};
    const double seconds = seconds_of([&] { deal(count, window, work); });
    for (long tile = 0; tile < std::ssize(results); ++tile) {
        const std::span found(reinterpret_cast<const Nucleus*>(results[tile].data()),
                              results[tile].size() / sizeof(Nucleus));
        if (!std::ranges::equal(found, expected[image_of(tile)], agree)) {
            throw std::runtime_error("the nuclei of tile " + std::to_string(tile) +
                                     " differ from the sequential variants'");
        }
    }
    return seconds;
}

int Workload::tiles_to_warm_up() const {
    return std::min(tiles, window * static_cast<int>(images.size()));
}
