// Halos. A part's variant takes its ends for the ends of the whole, so what it makes near a cut is wrong.
// That is made again by a small call on copies of the items around the cut. So no part needs another's
// memory, and only those few items travel. Without the lock.
#pragma once

#include "split/plan.hpp"

namespace tutti::runtime {

struct Seam {
    Range window;  ///< what its call is given
    Range mended;  ///< what is taken from its results
};

std::vector<Seam> seams_of(const SplitPlan& plan);

class Seams {
public:
    /// Comes before the parts, which may change what it copies.
    Seams(const Slicer& slicer, const SplitPlan& plan, std::shared_ptr<Crew> crew);

    /// The arguments of each seam's call, and where it starts.
    std::vector<std::pair<Slice, Range>>& calls() { return calls_; }

    /// After the parts and the seams have been called.
    void mend_on_devices() const { mend(false); }
    /// After they have ended.
    void mend_on_host() const { mend(true); }

private:
    /// Calls `copy` for each part that has items of `range`: with its space, and their way into the window.
    template <class Copy>
    void for_each_overlap(const tutti_share& share, std::size_t seam, Range range, const Copy& copy) const;
    void mend(bool travellers) const;

    const Slicer& slicer_;
    const SplitPlan& plan_;
    std::shared_ptr<Crew> crew_;
    std::vector<Seam> seams_;
    std::vector<std::pair<Slice, Range>> calls_;
};

}  // namespace tutti::runtime
