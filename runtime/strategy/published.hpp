// The strategies that Teodoro, Kurc, Andrade, Kong, Ferreira and Saltz compare (IJHPCA 31(1), 2017).
#pragma once

#include "strategy/strategy.hpp"

namespace tutti::runtime {

/// One queue, in order of arrival.
class Fcfs final : public Strategy {
public:
    void rank(ReadyTask& task, const Situation& situation) override;
};

/// Each task goes at once to the place that would finish it first.
class Heft final : public Strategy {
public:
    void rank(ReadyTask& task, const Situation& situation) override;
};

/// A place takes what it is relatively best at. A rank is how many times faster the task runs there.
class BySpeedUp : public Strategy {
public:
    void rank(ReadyTask& task, const Situation& situation) final;
    /// Locality: a successor will do if it gains nearly as much.
    bool keeps(const Passage& successor, const Passage& highest) const final;
    /// The tail: a place leaves a task if the faster ones would be through with all that is ready by then.
    bool declines(const ReadyTask& task, SpaceId space, const Situation& situation) const final;

private:
    /// For a space that can run the task.
    virtual double speed_up(const ReadyTask& task, SpaceId space, const Situation& situation) const = 0;
};

/// One queue, by the speed-up on the first device: devices take the highest, and cores the lowest.
class Pats final : public BySpeedUp {
    double speed_up(const ReadyTask& task, SpaceId space, const Situation& situation) const override;
};

/// Likewise, by the best speed-up on any device.
class Padas final : public BySpeedUp {
    double speed_up(const ReadyTask& task, SpaceId space, const Situation& situation) const override;
};

/// A queue for each kind of place, by the best time on another kind over the time there.
class Pams final : public BySpeedUp {
    double speed_up(const ReadyTask& task, SpaceId space, const Situation& situation) const override;
};

}  // namespace tutti::runtime
