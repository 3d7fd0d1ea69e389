#include "split/forcing.hpp"

#include <fmt/core.h>

#include <cmath>

#include "split/prospect.hpp"
#include "split/soundness.hpp"

namespace tutti::runtime {
namespace {

/// Which of the devices that can run its variant the candidate is on.
int device_of(const Component& component, std::size_t candidate) {
    return static_cast<int>(std::ranges::count(std::span(component.candidates).first(candidate),
                                               component.candidates[candidate].variant, &Candidate::variant));
}

std::size_t candidate_for(const Component& component, const Part& part) {
    for (std::size_t index = 0; index < component.candidates.size(); ++index) {
        if (is_named(component.candidates[index].glue(), part.variant) &&
            device_of(component, index) == part.device) {
            return index;
        }
    }
    throw Error(fmt::format("{}: a tutti::OnlySplit wants '{}' on device {}, where it cannot run",
                            component.title, part.variant, part.device));
}

}  // namespace

std::optional<Split> forced_split(const Call& call) {
    if (const std::optional<Trial>& trial = call.terms.trial) {
        const auto part = [&](double share) {
            return Part(call.component->candidates[trial->candidate].glue().name, share,
                        device_of(*call.component, trial->candidate));
        };
        return trial->is_split ? std::optional(Split({part(2), part(5), part(4)}, Order::by_cost))
                               : std::nullopt;
    }
    Wishes<OnlySplit>::catch_up();
    const OnlySplit* only = Wishes<OnlySplit>::latest(
        [&](const OnlySplit& one) { return has_variant(call.interface(), one.split().parts[0].variant); });
    return only != nullptr ? std::optional(only->split()) : std::nullopt;
}

std::optional<SplitPlan> plan_as_told(Lock& lock, Engine& engine, const Call& call, const Weighing& weighing,
                                      const Split& split) {
    const std::vector<std::uint64_t> no_versions;
    SplitProspect prospect(engine, call, weighing, &no_versions);
    const bool is_ordered =
        split.order == Order::by_cost && prospect.can_be_ordered() && prospect.weigh(lock);
    const Profile& profile = prospect.profile(is_ordered);
    SplitPlan plan = prospect.blank_plan(is_ordered);
    plan.is_counted = !call.terms.trial;
    plan.pacings.resize(engine.links.size());
    double total = 0;
    for (const Part& part : split.parts) {
        total += part.share;
    }
    Item first = 0;
    double before = 0;
    for (const Part& part : split.parts) {
        before += part.share;
        const Item end =
            before >= total ? profile.items() : std::max(first, profile.item_at_share(before / total));
        const std::size_t candidate = candidate_for(*call.component, part);
        const SpaceId space = call.component->candidates[candidate].space;
        plan.add(prospect.slicer, profile, {{std::exchange(first, end), end}, candidate, space, space, {}},
                 1);
    }
    const Flaw flaw = flaw_in(plan, prospect.slicer, call);
    if (flaw == Flaw::none || flaw == Flaw::offsets || call.terms.trial) {
        return flaw == Flaw::none ? std::optional(plan) : std::nullopt;
    }
    throw Error(fmt::format(
        "{}: a part that a tutti::OnlySplit wants {}", call.component->title,
        flaw == Flaw::memory ? "does not fit its device" : "does not meet its variant's constraints"));
}

Split as_split(const SplitPlan& plan, const Component& component) {
    double total = 0;
    for (const Portion& portion : plan.portions) {
        total += portion.load.cost;
    }
    Split split({}, plan.ordered_by ? Order::by_cost : Order::as_given);
    for (const Portion& portion : plan.portions) {
        split.parts.emplace_back(component.candidates[portion.candidate].glue().name,
                                 portion.load.cost / total, device_of(component, portion.candidate));
    }
    return split;
}

}  // namespace tutti::runtime

tutti::OnlySplit::OnlySplit(Split split) : split_(std::move(split)) {
    double total = 0;
    for (const Part& part : split_.parts) {
        total += part.share >= 0 ? part.share : NAN;
    }
    if (!(total > 0) || !std::isfinite(total)) {
        throw Error("the shares of a split must not be negative, and must add up to more than zero");
    }
    const runtime::Lock lock(runtime::monitor().mutex);
    const auto has_all = [&](const runtime::Registration& registered) {
        return std::ranges::all_of(split_.parts, [&](const Part& part) {
            return runtime::has_variant(*registered.interface, part.variant);
        });
    };
    if (std::ranges::none_of(runtime::registrations(), has_all)) {
        throw Error("no interface in this program has all the variants of the split that begins with '" +
                    split_.parts[0].variant + "'");
    }
    runtime::Wishes<OnlySplit>::add(*this, 0);
}

tutti::OnlySplit::~OnlySplit() {
    const runtime::Lock lock(runtime::monitor().mutex);
    runtime::Wishes<OnlySplit>::remove(*this);
}
