// The tiles, and a run of many through a window.
#pragma once

#include <functional>
#include <string>

#include "dealing.hpp"
#include "graph.hpp"
#include "image.hpp"
#include "operations/nucleus.hpp"

using Nuclei = std::vector<pathology::Nucleus>;

/// The tiles in flight. Each slot has its own arrays, and its own copy of every image.
class Slots {
public:
    virtual ~Slots() = default;

    /// Leaves the image's only valid copy on the host, and makes the tile's calls.
    virtual void start(int slot, int image) = 0;
    virtual Nuclei finish(int slot) = 0;
};

struct Workload {
    using Dealer = std::function<void(long tiles, int window, const pathology::TileWork&)>;

    /// With no files, the images are synthetic and have that side.
    Workload(const std::vector<std::string>& paths, int synthetic_side, int tile_count, int window_size);

    /// The seconds for `count` tiles. Throws if any tile's nuclei are not the expected ones.
    double run(Slots& slots, int count, const Dealer& deal = pathology::work_alone) const;

    /// Enough for each slot to see each image.
    int tiles_to_warm_up() const;

    std::vector<pathology::Image> images;
    Graph graph;
    int tiles;
    int window;
    std::vector<Nuclei> expected;  ///< of each image, from the sequential variants called directly
};

/// Those of the graph's output that are in use.
Nuclei nuclei_in(const void* output, const Graph& graph);
