#include "tune/rehearsal.hpp"

#include <fmt/core.h>

namespace tutti::runtime {

std::string Rehearsal::place_of(const Values& values) const {
    std::string text;
    for (std::size_t axis = 0; axis < values.size(); ++axis) {
        text += fmt::format("{}{}={:.10g}", axis == 0 ? " at " : ", ", plan_.ranges[axis].parameter,
                            values[axis]);
    }
    return text;
}

void Rehearsal::call_at(const Values& values, const Limits& limits) {
    limits_ = limits;
    if (plan_.makes_operands != 0) {
        place_ = place_of(values);
        examiner_.begin_inputs(place_, limits.unknown);
    }
    try {
        const Intercepting intercepting(this);
        plan_.rehearse(values.data());
    } catch (const std::bad_alloc&) {
        finding_ = {};
    }
    if (plan_.makes_operands != 0) {
        examiner_.end();
    }
}

Finding Rehearsal::measure(const Values& values, const Limits& limits) {
    is_probing_ = false;
    finding_ = {};
    refused_.assign(plan_.interface->variant_count, false);
    const Seconds start = now();
    call_at(values, limits);
    finding_.cost = std::max(now() - start - finding_.cost, microsecond);
    return finding_;
}

bool Rehearsal::admits_refused(const Values& values, const Limits& limits) {
    is_probing_ = true;
    admits_ = false;
    call_at(values, limits);
    return admits_;
}

void Rehearsal::take(const Invocation& invocation) {
    for (std::size_t variant = 0; invocation.allowed != nullptr && variant < refused_.size(); ++variant) {
        if (is_probing_) {
            admits_ = admits_ || (refused_[variant] && invocation.allowed[variant] != 0);
        } else if (invocation.allowed[variant] == 0) {
            refused_[variant] = true;
        }
    }
    if (is_probing_) {
        return;
    }
    // A variant may call its own interface, and means it.
    const Intercepting paused(nullptr);
    Finding found;
    try {
        found = method_.examine({invocation, plan_.makes_operands != 0}, limits_);
    } catch (const std::bad_alloc&) {
        // The point is too large. The glue may be C, through which nothing can be thrown.
        found = {};
    }
    // An `inputs` function may make several calls, and the point is as interesting as any of them.
    if (!examiner_.judge_throws() && found.winners) {
        finding_.margin = finding_.winners ? std::min(finding_.margin, found.margin) : found.margin;
        finding_.winners = mix(finding_.winners.value_or(0), *found.winners);
        finding_.surprise = std::max(finding_.surprise, found.surprise);
    }
    finding_.cost += found.cost;
    finding_.lacked_time = finding_.lacked_time || found.lacked_time;
    if (plan_.makes_operands != 0) {
        examiner_.begin_inputs(place_, limits_.unknown);
    }
}

}  // namespace tutti::runtime
