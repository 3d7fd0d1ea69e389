#include "hands.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace pathology {

/// By Little's law. Unlike a count of the results so far, this holds in the middle of a burst.
double Hands::seconds_a_tile(const Hand& hand) const {
    return hand.summed_holding_s / static_cast<double>(hand.finished * window_);
}

double Hands::end_of_one_more(const Hand& hand, double pace, double now_s) {
    return std::max(now_s, pace * static_cast<double>(hand.finished + std::ssize(hand.held))) + pace;
}

bool Hands::would_all_be_done(double end_s, double usual_pace, double now_s) const {
    // Short of a tie, lest two ranks leave a tile to each other.
    constexpr double tie = 1e-3;
    double done = 0;
    for (const Hand& hand : hands_) {
        const double pace = hand.summed_holding_s > 0 ? seconds_a_tile(hand) : usual_pace;
        done += std::max(0.0, std::floor((end_s - end_of_one_more(hand, pace, now_s)) / pace + 1 - tie));
    }
    return done >= static_cast<double>(tiles_ - dealt_);
}

std::optional<int> Hands::deal(double now_s) {
    if (dealt_ == tiles_) {
        return std::nullopt;
    }
    Hand* emptiest = nullptr;
    double too_late_s = std::numeric_limits<double>::infinity();
    for (Hand& hand : hands_) {
        if (std::ssize(hand.held) >= (emptiest != nullptr ? std::ssize(emptiest->held) : window_)) {
            continue;
        }
        if (hand.summed_holding_s > 0) {
            const double pace = seconds_a_tile(hand);
            const double end_s = end_of_one_more(hand, pace, now_s);
            if (end_s >= too_late_s || would_all_be_done(end_s, pace, now_s)) {
                too_late_s = std::min(too_late_s, end_s);
                continue;
            }
        }
        emptiest = &hand;
    }
    if (emptiest == nullptr) {
        return std::nullopt;
    }
    emptiest->held.push_back({dealt_++, now_s});
    return static_cast<int>(emptiest - hands_.data());
}

long Hands::take_back(int rank, double now_s) {
    Hand& hand = hands_[rank];
    const Held oldest = hand.held.front();
    hand.held.pop_front();
    ++hand.finished;
    hand.summed_holding_s += now_s - oldest.since_s;
    return oldest.tile;
}

}  // namespace pathology
