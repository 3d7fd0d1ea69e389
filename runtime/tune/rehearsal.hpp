// Times an interface's variants on the calls that its training inputs make. The samples reach the models
// the way that all samples do.
#pragma once

#include <map>
#include <string>

#include "call/submission.hpp"
#include "tune/planner.hpp"
#include "tune/stand_in.hpp"

namespace tutti::runtime {

class Rehearsal final : public Interceptor {
public:
    explicit Rehearsal(const tutti_training& plan) : plan_(plan) {}

    /// Starts no run that would end after `deadline`, unless its variant has never been timed.
    Finding measure(const std::vector<double>& values, Seconds deadline);

    bool wants(const tutti_interface& interface) const override { return &interface == plan_.interface; }
    void take(const Invocation& original) override;

    std::string refusal;              ///< why no variant could run, at the last point where none could
    std::map<std::string, int> wins;  ///< points by the fastest variant, with its data in place
    std::map<std::string, std::string> faults;  ///< by variant; those are not run again

private:
    struct Contender {
        std::size_t candidate = 0;
        const char* name = nullptr;
        unsigned space = 0;
        bool is_warm = false;
        Estimate predicted;
        Seconds copies = 0;  ///< between the host and its space, both ways
        std::optional<Seconds> measured;
    };

    std::vector<Contender> contenders(const Invocation& invocation);
    Seconds time_runs(const Contender& contender, StandIn& stand_in, const Invocation& invocation);
    void judge(const std::vector<Contender>& field);

    const tutti_training& plan_;
    Seconds deadline_ = 0;
    Seconds first_runs_ = 0;  ///< spent on start-up, which says nothing of a point's cost
    Finding finding_;
};

}  // namespace tutti::runtime
