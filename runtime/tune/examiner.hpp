// Runs one interface's variants under the supervisor's eye, and keeps those that have failed from running
// again.
#pragma once

#include <functional>
#include <map>
#include <optional>

#include "call/call.hpp"
#include "tune/logbook.hpp"
#include "tune/stand_in.hpp"

namespace tutti::runtime {

/// This process's part in a training or a verification.
struct Examination {
    /// Under a supervisor, its terms replace `own`.
    explicit Examination(const Terms& own = {});

    Logbook logbook;
    Terms terms;
    Seconds began_at;            ///< moved on by the time that was lost to hangs
    std::vector<Entry> earlier;  ///< what had been excluded or finished when this process began
};

/// A variant on a device, for one call.
struct Contender {
    std::size_t candidate = 0;
    const tutti_variant* variant = nullptr;
    SpaceId space = host_space;
    int threads = 1;
    bool is_warm = false;
    Estimate predicted;
    Seconds dispatch = 0;    ///< in a run of calls on data that stays in its space
    Seconds round_trip = 0;  ///< all that it adds to a call on the caller's own memory
    std::optional<Seconds> measured;
    bool has_failed_here = false;  ///< in an earlier training
    bool is_split = false;
};

class Examiner {
public:
    Examiner(const tutti_interface& interface, Examination& examination);

    /// Those that may run the call. Throws a tutti::Error if its arguments are wrong.
    std::vector<Contender> contenders(const Specimen& specimen);

    /// Calls `runs`, of which each is expected to take `expected`. If that throws a tutti::Error, crashes or
    /// hangs, the variant is to blame. Says whether all went well.
    bool attempt(const Contender& contender, Seconds expected, const std::function<void()>& runs);
    /// A call may be meant to fail, so throws are judged once all variants have been tried. Says whether they
    /// were excused.
    bool judge_throws();
    /// `fault` follows the variant's name, as in "writes past 'y'".
    void blame(const Contender& contender, const std::string& fault);
    void complain(const std::string& text);

    /// Tells the supervisor that the author's `inputs` function is running, until the next attempt or end().
    void begin_inputs(const std::string& place, Seconds expected) const;
    void end() const;

    bool has_failures() const { return has_failures_; }
    bool has_stored_faults() const { return !stored_faults_.empty(); }

    const tutti_interface& interface;
    const std::string title;
    Examination& examination;
    std::string refusal;  ///< why no variant could run, at the last call that none could

private:
    void publish_faults(Component& component) const;

    std::map<std::string, std::string> faults_;         ///< by variant
    std::map<std::string, std::string> stored_faults_;  ///< those that no run has yet disproved
    std::string place_;                                 ///< the latest call's context, as in " at n=64"
    bool has_failures_ = false;
    std::vector<std::pair<Contender, std::string>> thrown_;
    bool one_has_succeeded_ = false;
};

}  // namespace tutti::runtime
