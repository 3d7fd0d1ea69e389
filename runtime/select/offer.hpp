#pragma once

#include <cstddef>

#include "perfmodel/estimate.hpp"
#include "select/residency.hpp"

namespace tutti::runtime {

/// One variant on one device.
struct Offer {
    std::size_t candidate = 0;
    SpaceId space = host_space;
    int threads = 1;
    Estimate run;
    Seconds wait = 0;      ///< until a worker and the operands are free
    Seconds overhead = 0;  ///< dispatch, and whatever else recurs; choose() adds recurring copies
    Seconds setup = 0;     ///< a `prepare` that later calls would share; choose() adds moves

    Seconds waking = 0;  ///< of starting or waking its threads; choose() adds that to the set-up too
    Seconds passing_overhead = 0;  ///< the part that lasts only while the operands keep changing

    Seconds copies = 0;  ///< the part of the overhead that choose() adds
    Seconds moves = 0;   ///< the part of the set-up that is copies

    Seconds shared_setup = 0;       ///< this call's share, filled in by choose()
    Seconds doubtful_overhead = 0;  ///< by how much the overhead may turn out less; likewise

    bool suits_inline = false;  ///< it would gain nothing from being a task
    bool is_launch = false;     ///< its caller would launch it on the device, and wait
    bool needs_a_core = false;  ///< even when it runs inline
    bool setup_pays = false;    ///< the calls that follow are known to repay its moves and its waking

    Seconds steady() const { return run.seconds + overhead; }
    Seconds total() const { return wait + steady() + shared_setup; }
};

}  // namespace tutti::runtime
