#include "hands.hpp"

#include <algorithm>
#include <cmath>

namespace pathology {

/// By Little's law. Unlike a count of the results so far, this holds in the middle of a burst.
double Hands::seconds_a_tile(const Hand& hand) const {
    return hand.summed_holding_s / static_cast<double>(hand.finished * window_);
}

bool Hands::is_better_passed_over(const Hand& hand, double now_s) const {
    if (hand.summed_holding_s == 0) {
        return false;
    }
    const auto free_at = [now_s](const Hand& one, double pace) {
        return std::max(now_s, pace * static_cast<double>(one.finished + std::ssize(one.held)));
    };
    const double own_pace = seconds_a_tile(hand);
    const double end = free_at(hand, own_pace) + own_pace;
    double done_sooner = 0;
    for (const Hand& other : hands_) {
        const double pace = other.summed_holding_s > 0 ? seconds_a_tile(other) : own_pace;
        // Short of a tie, lest two ranks leave a tile to each other.
        constexpr double tie = 1e-3;
        done_sooner += std::max(0.0, std::floor((end - free_at(other, pace)) / pace - tie));
    }
    return done_sooner >= static_cast<double>(tiles_ - dealt_);
}

std::optional<int> Hands::deal(double now_s) {
    Hand* emptiest = nullptr;
    for (Hand& hand : hands_) {
        const long to_beat = emptiest != nullptr ? std::ssize(emptiest->held) : window_;
        if (dealt_ < tiles_ && std::ssize(hand.held) < to_beat && !is_better_passed_over(hand, now_s)) {
            emptiest = &hand;
        }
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
