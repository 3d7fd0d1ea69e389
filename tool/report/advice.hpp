// What a user could do about a run, or about the models, in words.
#pragma once

#include "report/learnt.hpp"
#include "report/usage.hpp"

namespace tutti::tool::report {

struct Advice {
    /// Such as "copying". docs/report.md says when each is given.
    std::string topic;
    std::string subject;  ///< a component or a device
    std::string finding;
    std::string evidence;
    std::string remedy;
    std::string command = {};
    Seconds at_stake = 0;  ///< the most that it could save; zero if that is unknown
    bool is_fault = false;
};

/// Faults come first, and then what could save most. Without a trace, `totals` is empty and `span` zero.
std::vector<Advice> advice_on(Learnt& learnt, const Totals& totals, Seconds span);

}  // namespace tutti::tool::report
