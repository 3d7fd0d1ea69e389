// When to try again the way that has lost: times drift, and a few slow samples may have spoilt its name.
#pragma once

#include <algorithm>

#include "support/seconds.hpp"

namespace tutti::runtime {

class Recheck {
public:
    /// Whether this call is to take the loser's way. It stands for that many of the winner's.
    bool is_due(Seconds winner, Seconds loser, int calls = 1) {
        if (calls_left_ == 0) {
            credit_ += share_of_work * winner * calls;
            if (credit_ < calls_in_a_row * std::max(loser - winner, least_loss * winner)) {
                return false;
            }
            credit_ = 0;
            calls_left_ = calls_in_a_row;
        }
        --calls_left_;
        return true;
    }

private:
    static constexpr double share_of_work = 0.01;
    static constexpr double least_loss = 0.05;
    /// The first is cold, and the others are then most of the samples that a model keeps.
    static constexpr int calls_in_a_row = 4;

    Seconds credit_ = 0;
    int calls_left_ = 0;
};

}  // namespace tutti::runtime
