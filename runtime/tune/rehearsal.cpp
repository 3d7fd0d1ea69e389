#include "tune/rehearsal.hpp"

#include <utility>

#include "call/arguments.hpp"
#include "call/eligibility.hpp"
#include "call/lifecycle.hpp"
#include "call/submission.hpp"
#include "support/hash.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// A variant this far behind has lost, and its curve can be extended instead of measured.
constexpr double hopeless = 6;
constexpr Seconds always_affordable = 200 * microsecond;

/// The median of three outvotes a spike; a long run has none that matters.
int runs_for(Seconds time) {
    if (time < 100 * microsecond) {
        return 8;
    }
    if (time < 2 * millisecond) {
        return 5;
    }
    if (time < 20 * millisecond) {
        return 3;
    }
    return time < 200 * millisecond ? 2 : 1;
}

class Intercepting {
public:
    explicit Intercepting(Interceptor* with) : before_(std::exchange(interceptor, with)) {}
    ~Intercepting() { interceptor = before_; }
    Intercepting(const Intercepting&) = delete;
    Intercepting& operator=(const Intercepting&) = delete;

private:
    Interceptor* before_;
};

}  // namespace

Finding Rehearsal::measure(const std::vector<double>& values, Seconds deadline) {
    deadline_ = deadline;
    finding_ = {};
    first_runs_ = 0;
    const Seconds start = now();
    try {
        const Intercepting intercepting(this);
        plan_.rehearse(values.data());
    } catch (const std::bad_alloc&) {
        return {};
    }
    finding_.cost = std::max(now() - start - first_runs_, microsecond);
    return finding_;
}

/// The likely winners first, so that their times can rule the others out.
std::vector<Rehearsal::Contender> Rehearsal::contenders(const Invocation& invocation) {
    const Visit visit;
    const tutti_interface& interface = *plan_.interface;
    Call call;
    call.component = &visit.engine->component_of(interface);
    read_arguments(call, invocation);
    monitor().cores.forget_resting_devices();
    std::vector<Contender> field;
    for (std::size_t index = 0; index < call.component->candidates.size(); ++index) {
        const Candidate& candidate = call.component->candidates[index];
        if (!is_eligible(call, index) || faults.contains(candidate.glue().name)) {
            continue;
        }
        Contender& one = field.emplace_back();
        one.candidate = index;
        one.name = candidate.glue().name;
        one.space = candidate.space;
        one.is_warm = candidate.is_warm;
        const int threads = candidate.wants_team() ? monitor().cores.team_size() : 1;
        one.predicted = call.component->predict(index, Activity::run, threads, call.context);
        Link& link = visit.engine->links[one.space];
        for (const Use& use : one.space != host_space ? call.uses : std::vector<Use>()) {
            one.copies += use.reads ? link.copy_time(Direction::upload, false, use.footprint.bytes()) : 0;
            one.copies += use.writes ? link.copy_time(Direction::download, false, use.footprint.bytes()) : 0;
        }
    }
    if (field.empty() && faults.empty()) {
        refusal = why_nothing_runs(*visit.engine, call);
    }
    std::ranges::sort(field, {},
                      [](const Contender& one) { return std::pair(one.predicted.seconds, one.candidate); });
    return field;
}

Seconds Rehearsal::time_runs(const Contender& contender, StandIn& stand_in, const Invocation& invocation) {
    Seconds fastest = Monitor::for_ever;
    Seconds last_took = 0;
    {
        const Visit visit;
        monitor().cores.forget_resting_devices();
    }
    // A time far above the prediction may be a stall, which more runs will outvote.
    const Seconds expected = contender.predicted.vague() ? fastest : 4 * contender.predicted.seconds;
    // A GPU library may load code at its first use of any new size, and one sample would not show that.
    const int fewest = contender.space != host_space ? 2 : 1;
    for (int run = contender.is_warm ? 0 : -1;
         run <= 0 ||
         (run < std::max(fewest, runs_for(std::min(fastest, expected))) && now() + last_took < deadline_);
         ++run) {
        const Seconds start = now();
        Trial trial{contender.candidate};
        make_call(invocation, &trial);
        stand_in.restore();
        last_took = run == 0 ? trial.seconds : now() - start;
        first_runs_ += run < 0 ? last_took : 0;
        fastest = std::min(fastest, trial.seconds);
    }
    return fastest;
}

void Rehearsal::judge(const std::vector<Contender>& field) {
    const auto in_place = [](const Contender& one) { return one.measured.value_or(Monitor::for_ever); };
    const auto from_host = [&](const Contender& one) { return in_place(one) + one.copies; };
    if (std::ranges::none_of(field, [](const Contender& one) { return one.measured.has_value(); })) {
        return;
    }
    const Contender& resident = *std::ranges::min_element(field, {}, in_place);
    const Contender& visiting = *std::ranges::min_element(field, {}, from_host);
    ++wins[resident.name];
    finding_.winners = mix(resident.candidate + 1, visiting.candidate << 16U);
    for (const Contender* winner : {&resident, &visiting}) {
        if (winner->predicted.known()) {
            finding_.surprise = std::max(finding_.surprise,
                                         std::abs(std::log(in_place(*winner) / winner->predicted.seconds)));
        }
    }
}

void Rehearsal::take(const Invocation& original) {
    // A variant may call its own interface, and means it.
    const Intercepting paused(nullptr);
    for (std::size_t parameter = 0; parameter < original.interface.parameter_count; ++parameter) {
        if (plan_.makes_operands != 0 && is_operand(original.interface.parameters[parameter])) {
            checked_footprint(original, parameter);
        }
    }
    StandIn stand_in(original.interface, original.arguments, plan_.makes_operands != 0);
    const Invocation invocation = {original.interface, stand_in.arguments(), original.context,
                                   original.allowed};
    std::vector<Contender> field = contenders(invocation);
    for (Contender& one : field) {
        const Seconds at_best =
            one.predicted.cold ? 0 : one.predicted.seconds / std::clamp(one.predicted.doubt, 1.0, 1.5);
        const auto beats_it = [&](const Contender& other) {
            const Seconds copies = other.space == one.space ? 0 : other.copies + one.copies;
            return other.measured && at_best > hopeless * (*other.measured + copies);
        };
        const bool is_late = at_best > 0 && now() + at_best + one.copies > deadline_;
        if (at_best > always_affordable && (is_late || std::ranges::any_of(field, beats_it))) {
            continue;
        }
        try {
            one.measured = time_runs(one, stand_in, invocation);
        } catch (const Error& fault) {
            faults[one.name] = fault.what();
        }
    }
    judge(field);
}

}  // namespace tutti::runtime
