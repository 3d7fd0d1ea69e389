#pragma once

#include <algorithm>
#include <limits>

#include "support/seconds.hpp"

namespace tutti::runtime {

struct Estimate {
    Seconds seconds = 0;  ///< if it is not known, the guess
    /// The truth is likely to lie between seconds / doubt and seconds * doubt.
    double doubt = 0;
    /// Timing this context again would teach nothing.
    bool settled = false;
    /// It rests on first runs alone, so it is no more than an upper bound.
    bool cold = false;
    /// The variant has run often enough, since it last changed, to be past any warming up.
    bool proven = false;
    /// It lies far beyond the samples, and at the nearest of those the variant was far behind a like one.
    bool has_lagged = false;
    /// A time well below the doubt's reach that is not yet ruled out; or zero.
    Seconds hope = 0;

    /// The share of a cold estimate that warming up is too short to explain.
    double lasting_share = 0;

    /// What smaller contexts have taken, which bounds it however wide the doubt; or zero.
    Seconds floor = 0;

    // What the device's roofline says, or zero. It counts only while the estimate is vague.
    Seconds guess = 0;
    Seconds least_by_roofline = 0;

    bool known() const { return doubt > 0; }
    /// Little better than a guess.
    bool vague() const { return !known() || cold || doubt > 2.5; }
    bool is_guessed() const { return vague() && guess > 0; }

    Seconds at_worst() const { return known() ? seconds * doubt : std::numeric_limits<Seconds>::infinity(); }
    /// As at_worst(), but a cold estimate is a bound already.
    Seconds at_most() const { return cold ? seconds : at_worst(); }

    /// The least that it might take.
    Seconds at_best() const {
        const Seconds within_doubt =
            known() ? std::max(seconds / doubt, floor) * (cold ? lasting_share : 1) : 0;
        const Seconds by_roofline = !known()  ? least_by_roofline
                                    : vague() ? std::min(least_by_roofline, at_most())
                                              : 0;
        return std::max(hope > 0 ? std::min(hope, within_doubt) : within_doubt, by_roofline);
    }

    /// The guess, as far as the samples allow it.
    Seconds expected() const {
        return is_guessed() ? std::min(std::max(guess, at_best()), at_most()) : seconds;
    }
};

}  // namespace tutti::runtime
