// The default strategy. It ranks by relative speed as PAMS does, but counts copies, lets no part of the
// program fall far behind, and judges the tail by all the calls that have been made, whether they are ready
// or not.
#pragma once

#include "strategy/strategy.hpp"

namespace tutti::runtime {

class Automatic final : public Strategy {
public:
    /// In octaves of speed-up.
    void rank(ReadyTask& task, const Situation& situation) override;
    bool keeps(const Passage& successor, const Passage& highest) const override;
    bool declines(const ReadyTask& task, SpaceId space, const Situation& situation) const override;

private:
    double handicap_of_youth(const ReadyTask& task, const Situation& situation);
    double rate_of_those_faster(const ReadyTask& task, Seconds end, const Situation& situation) const;
    Seconds time_to_do_everything(SpaceId space, const Situation& situation) const;

    std::vector<Seconds> usual_run_;  ///< by space, over the latest tasks
    double tasks_averaged_ = 0;
    std::uint64_t youngest_ = 0;  ///< the latest in the program that has become ready
    double handicap_of_youngest_ = 0;
};

}  // namespace tutti::runtime
