// A rank's tiles in flight. Each is decoded on a thread of its own, since that takes a good part of the time
// that analysing it does, and is then submitted. A finished tile's containers serve a later one.
#pragma once

#include <future>
#include <list>
#include <memory>

#include "findings.hpp"
#include "pipeline.hpp"

namespace pathology {

class Window {
public:
    explicit Window(const Survey& survey) : survey_(survey) {}

    void start(long tile);

    /// Of the tile that was started first.
    Findings finish_oldest();

private:
    struct Slot {
        Tile tile;
        TilePipeline::Bytes rgb;
        std::unique_ptr<TilePipeline> pipeline;
        double pipeline_microns = 0;
        Findings findings;
        std::exception_ptr fault;
        std::future<void> reading;  ///< valid until the tile is submitted; last, so that it ends first
    };

    void read(Slide& slide, Slot& slot) const;
    static void submit(Slot& slot);
    void submit_those_read();
    void gather_nuclei(Slot& slot) const;

    const Survey& survey_;
    const Source* open_source_ = nullptr;
    std::shared_ptr<Slide> open_slide_;
    std::list<Slot> in_flight_;
    std::list<Slot> idle_;
};

}  // namespace pathology
