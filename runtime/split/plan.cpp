#include "split/plan.hpp"

#include "call/containers.hpp"
#include "split/deciding.hpp"
#include "split/forcing.hpp"

namespace tutti::runtime {
namespace {

bool can_fold(const tutti_reduction& reduction, const tutti_argument& operand) {
    const bool is_complex =
        (operand.numbers == TUTTI_FLOATS && operand.element_bytes > sizeof(float)) ||
        (operand.numbers == TUTTI_DOUBLES && operand.element_bytes > sizeof(double)) ||
        (operand.numbers == TUTTI_LONG_DOUBLES && operand.element_bytes > sizeof(long double));
    const bool is_integer = operand.numbers == TUTTI_SIGNED || operand.numbers == TUTTI_UNSIGNED;
    return operand.numbers != TUTTI_BYTES && (!is_complex || reduction.fold == TUTTI_SUM) &&
           (!is_integer || operand.element_bytes <= sizeof(std::int64_t));
}

bool can_be_split(const Call& call) {
    const auto is_tied_down = [](const Use& use) {
        if (use.storage != nullptr && !use.storage->spoils.empty()) {
            use.storage->forget_settled_failures();
        }
        return use.storage != nullptr && (!use.storage->holds.empty() || !use.storage->handouts.empty() ||
                                          use.storage->cuda_home || !use.storage->spoils.empty());
    };
    return !call.terms.host_only && !call.terms.in_parallel_region && !call.terms.has_result &&
           items_of(*call.split, call.arguments.data()) > 1 &&
           std::ranges::none_of(call.uses, is_tied_down) &&
           std::ranges::all_of(
               std::span(call.split->reductions, call.split->reduction_count),
               [&](const tutti_reduction& one) { return can_fold(one, call.arguments[one.operand]); });
}

void fetch_offsets(Lock& lock, Engine& engine, const Call& call) {
    for (const Use& use : call.uses) {
        if (use.storage != nullptr && call.interface().parameters[use.parameter].role == TUTTI_CSR_OFFSETS &&
            is_shared_out(*call.split, use.parameter)) {
            bring_to_host(lock, &engine, *use.storage, use.footprint, Intent::read);
        }
    }
}

}  // namespace

void SplitPlan::add(const Slicer& slicer, const Profile& profile, Portion whole, int chunks) {
    const Range range = whole.range;
    const double before = profile.between(0, range.first).cost;
    const double cost = profile.between(range.first, range.end).cost;
    // Chunks are alike in their bytes.
    const bool goes_by_cost = slicer.split.costs == nullptr && slicer.sparse_share() != nullptr;
    const Item grain = range.count() / chunks >= 32 ? Profile::grain_for(profile.items()) : 1;
    Item first = range.first;
    for (int chunk = 1; chunk <= chunks; ++chunk) {
        const double share = static_cast<double>(chunk) / chunks;
        const Item about = goes_by_cost
                               ? profile.item_at_share((before + share * cost) / profile.total().cost)
                               : range.first + std::llround(share * static_cast<double>(range.count()));
        const Item end = chunk == chunks ? range.end : std::min(about / grain * grain, range.end);
        if (end > first) {
            whole.range = {first, end};
            whole.load = profile.between(first, end);
            portions.push_back(whole);
            first = end;
        }
    }
}

Layout SplitPlan::layout() const {
    Layout ends;
    for (const Portion& portion : portions) {
        ends.push_back({portion.space, portion.range.end});
    }
    return ends;
}

std::optional<SplitPlan> plan_split(Lock& lock, Engine& engine, const Call& call, const Weighing& weighing) {
    if (!can_be_split(call)) {
        return std::nullopt;
    }
    const std::optional<Split> forced = forced_split(call);
    if (!forced && !is_worth_a_look(engine, call)) {
        return std::nullopt;
    }
    fetch_offsets(lock, engine, call);
    if (!Slicer(call.interface(), *call.split, call.arguments).is_regular()) {
        return std::nullopt;
    }
    return forced ? plan_as_told(lock, engine, call, weighing, *forced)
                  : decide_on_split(lock, engine, call, weighing);
}

}  // namespace tutti::runtime
