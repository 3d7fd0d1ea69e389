// One tile's way from colours to measured nuclei. Keep several in flight, and Tutti has calls to choose
// among.
//
//     TilePipeline pipeline(1024, 1024, Method(0.5));
//     pipeline.submit(rgb);
//     std::vector<Nucleus> nuclei = pipeline.results();
#pragma once

#include <cstdint>
#include <tutti/vector.hpp>
#include <vector>

#include "calls.hpp"

namespace pathology {

class TilePipeline {
public:
    using Bytes = tutti::Vector<std::uint8_t>;

    /// Takes about 25 bytes a pixel.
    TilePipeline(int rows, int cols, const Method& method);

    int rows() const { return calls_.rows; }
    int cols() const { return calls_.cols; }

    /// Makes all of the tile's calls, and waits for none. `rgb` has three bytes a pixel.
    void submit(const Bytes& rgb);

    /// Waits for the latest tile. Nucleus i has label i + 1.
    std::vector<Nucleus> results() const;

    const tutti::Vector<int>& labels() const { return calls_.labels; }
    const TileCalls<tutti::Vector>& calls() const { return calls_; }

private:
    TileCalls<tutti::Vector> calls_;
};

}  // namespace pathology
