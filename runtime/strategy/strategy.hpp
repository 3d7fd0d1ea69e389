// A strategy says in which order each place takes the ready tasks, and which it had better leave.
// The pool keeps the queues. No StarPU and no clock.
#pragma once

#include <memory>
#include <string_view>

#include "strategy/situation.hpp"
#include "support/strategy_names.hpp"

namespace tutti::runtime {

class Strategy {
public:
    virtual ~Strategy() = default;

    /// Once, as the task becomes ready: ranks at least one of its open passages, and no other.
    /// Equal ranks go in order of arrival.
    virtual void rank(ReadyTask& task, const Situation& situation) = 0;

    /// Whether a device takes a successor of its last task before the one that it ranks highest.
    virtual bool keeps(const Passage& /*successor*/, const Passage& /*highest*/) const { return false; }

    /// Whether a place that asks for work leaves that task, its first, to the others.
    virtual bool declines(const ReadyTask& /*task*/, SpaceId /*space*/,
                          const Situation& /*situation*/) const {
        return false;
    }
};

/// Null unless the name is among `strategy_names`.
std::unique_ptr<Strategy> make_strategy(std::string_view name);

}  // namespace tutti::runtime
