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

#include "method.hpp"
#include "operations/nucleus.hpp"

namespace pathology {

class TilePipeline {
public:
    using Bytes = tutti::Vector<std::uint8_t>;

    /// Takes about 25 bytes a pixel.
    TilePipeline(int rows, int cols, const Method& method);

    int rows() const { return rows_; }
    int cols() const { return cols_; }

    /// Makes all of the tile's calls, and waits for none. `rgb` has three bytes a pixel.
    void submit(const Bytes& rgb);

    /// Waits for the latest tile. Nucleus i has label i + 1.
    std::vector<Nucleus> results() const;

    const tutti::Vector<int>& labels() const { return labels_; }

private:
    int rows_;
    int cols_;
    int pixels_;
    Method method_;
    int capacity_;
    int usual_count_;
    tutti::Vector<int> shares_;
    Bytes darkness_, reddish_, red_, warm_, blood_, weak_, stain_, gradient_;
    Bytes one_, other_;  ///< by turns a step's input and its output
    tutti::Vector<int> squares_;
    tutti::Vector<std::uint16_t> relief_;
    tutti::Vector<int> labels_;
    tutti::Vector<Shape> shapes_;
    tutti::Vector<float> of_stain_, of_gradient_;
    tutti::Vector<Nucleus> first_nuclei_;
};

}  // namespace pathology
