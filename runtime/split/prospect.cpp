#include "split/prospect.hpp"

#include "call/eligibility.hpp"
#include "call/teams.hpp"

namespace tutti::runtime {
namespace {

/// Cutting the arguments, and a container for each array.
constexpr Seconds cost_of_splitting = 30 * microsecond;
/// The small calls and copies at a cut, one after the other.
constexpr Seconds cost_of_a_seam = 200 * microsecond;
constexpr Seconds time_to_sort_an_item = 1e-8;
constexpr double gathered_bytes_per_second = 1e9;
constexpr int most_gathering_threads = 8;

/// Until it has been measured: sides that work at once share the host's memory and cores.
constexpr double presumed_pace = 1.1;
/// On a noisy machine, no number of samples brings a doubt much below this.
constexpr double doubt_of_few_samples = 1.2;
constexpr double doubt_of_adding_parts = 1.5;

Profile profile_of(const Slicer& slicer, const Weighing& weighing) {
    if (weighing.costs) {
        return weighing.costs->profile;
    }
    const tutti_share* sparse = slicer.sparse_share();
    return sparse == nullptr ? Profile::even(slicer.items) : Profile::of_sums(slicer.items, [&](Item row) {
        return static_cast<double>(row + slicer.entries_of(*sparse, {0, row}).end);
    });
}

}  // namespace

SplitProspect::SplitProspect(Engine& engine, const Call& call, Weighing weighing,
                             const std::vector<std::uint64_t>* versions)
    : slicer(call.interface(), *call.split, call.arguments),
      freight(engine, call, versions),
      must_split(!has_a_candidate(call)),
      engine_(engine),
      call_(call),
      weighing_(std::move(weighing)),
      profile_(profile_of(slicer, weighing_)),
      halo_(call.split->halo != nullptr
                ? std::clamp<Item>(call.split->halo(call.arguments.data()), 0, slicer.items)
                : 0) {}

Context SplitProspect::context_of_first(Item items) const {
    Slice slice = slicer.slice({0, items});
    slicer.describe(slice);
    Context context = call_.context;
    const std::size_t count = call_.interface().context_count;
    std::copy_n(slice.context.begin(), count, context.values.begin());
    if (call_.interface().has_costs != 0) {
        const Load load = profile_.between(0, items);
        context.values[count] = load.cost;
        context.values[count + 1] = load.wide_cost();
    }
    context.key = exact_key_of(context.values);
    return context;
}

/// A slow variant is seldom timed on a large call, and none on a call that does not fit. But a call that can
/// be split takes as long as its parts together.
Estimate SplitProspect::run_of(std::size_t candidate, int threads) const {
    Predictor& predictor = call_.component->predictor;
    const Estimate of_whole = predictor.predict({candidate, Activity::run, threads}, call_.context);
    for (Item parts = 4; of_whole.known() && of_whole.vague() && parts <= 256 && parts <= slicer.items;
         parts *= 4) {
        const Item items = slicer.items / parts;
        Estimate run = predictor.predict({candidate, Activity::run, threads}, context_of_first(items));
        if (const double cost = profile_.between(0, items).cost; !run.vague() && cost > 0) {
            run.seconds *= profile_.total().cost / cost;
            run.doubt = std::max(run.doubt, doubt_of_adding_parts);
            return run;
        }
    }
    return of_whole;
}

std::optional<SplitProspect::Runner> SplitProspect::best_in(SpaceId space, int cores) const {
    const double chunk = space != host_space ? freight.largest_chunk_on(space) : 1;
    std::optional<Runner> best;
    for (std::size_t index = 0; index < call_.component->candidates.size() && chunk > 0; ++index) {
        const Candidate& candidate = call_.component->candidates[index];
        if (candidate.space != space || call_.verdict_on(candidate.variant->index) != Verdict::allowed ||
            (candidate.has_failed_training() && !must_split)) {
            continue;
        }
        const TeamWish wish = team_wish(call_, candidate);
        const int threads = wish.is_exact ? wish.threads : std::min(wish.threads, cores);
        Estimate run = run_of(index, threads);
        if (run.vague()) {
            // No call that it could take whole will come to try it.
            const bool is_to_be_tried = chunk < 1 && run.is_guessed() && engine_.settings.learn;
            if (!must_split && !is_to_be_tried) {
                continue;
            }
            run.seconds =
                run.expected() > 0 ? run.expected() : call_.context.demand.bytes / gathered_bytes_per_second;
        }
        if (candidate.glue().prepare_input_count > 0 && (freight.has_plain_shares() || chunk < 1)) {
            run.seconds +=
                call_.component->predictor.predict({index, Activity::prepare, threads}, call_.context)
                    .seconds;
        }
        const auto rank = [&](const Runner& one) {
            return std::tuple(call_.component->candidates[one.candidate].has_failed_training(),
                              one.run.vague(), one.run.seconds);
        };
        const Runner runner = {index, threads, run};
        best = !best || rank(runner) < rank(*best) ? runner : best;
    }
    return best;
}

SplitProspect::Whole SplitProspect::whole() const {
    Whole best;
    for (SpaceId space = 0; space < engine_.links.size(); ++space) {
        const std::optional<Runner> runner = best_in(space, monitor().cores.supply().host);
        if (runner && !runner->run.vague() && can_run(call_, runner->candidate)) {
            const Seconds seconds =
                runner->run.seconds +
                (space == host_space
                     ? 0
                     : freight.for_whole_call(space) + engine_.links[space].task_time(Handover::blocking));
            best = seconds < best.seconds ? Whole{seconds, runner->run.doubt} : best;
        }
    }
    return best;
}

/// Some variants balance a matrix's rows themselves, so only samples can tell: its time over that with even
/// rows.
double SplitProspect::loss_to_uneven_rows(const Runner& runner) const {
    Context even = call_.context;
    Predictor& predictor = call_.component->predictor;
    std::ranges::fill(std::span(even.values).last(predictor.layout.offsets().size()), 1);
    even.key = exact_key_of(even.values);
    const Estimate run = predictor.predict({runner.candidate, Activity::run, runner.threads}, even);
    return run.vague() ? 1 : std::max(runner.run.seconds / run.at_worst(), 1.0);
}

Seconds SplitProspect::time_to_order() const {
    const int threads = std::clamp(monitor().cores.supply().host, 1, most_gathering_threads);
    const bool must_sort = weighing_.is_new || engine_.settings.reproducible;
    return freight.bytes_to_order() / gathered_bytes_per_second / threads +
           (must_sort ? time_to_sort_an_item * static_cast<double>(slicer.items) : 0);
}

bool SplitProspect::can_be_ordered() const {
    const tutti_interface& interface = call_.interface();
    return (slicer.split.costs != nullptr || slicer.sparse_share() != nullptr) && halo_ == 0 &&
           std::ranges::count(slicer.shares(), 0, &tutti_share::has_surplus) == std::ssize(slicer.shares()) &&
           std::ranges::count(std::span(interface.variants, interface.variant_count), 0,
                              &tutti_variant::asks_for_start) ==
               static_cast<std::ptrdiff_t>(interface.variant_count);
}

bool SplitProspect::may_gain_by_order() const {
    for (SpaceId space = 1; can_be_ordered() && space < engine_.links.size(); ++space) {
        if (const std::optional<Runner> runner = best_in(space, 1)) {
            const Load load = profile_.total();
            const double loss =
                slicer.split.costs != nullptr ? load.wide_cost() / load.cost : loss_to_uneven_rows(*runner);
            // Rows are weighed anew on each call, unless their matrix is in a container.
            const Seconds weighing = !weighing_.costs && freight.has_plain_shares()
                                         ? time_to_sort_an_item * static_cast<double>(slicer.items)
                                         : 0;
            if (loss > 1.2 && runner->run.seconds * (1 - 1 / loss) > time_to_order() + weighing) {
                return true;
            }
        }
    }
    return false;
}

bool SplitProspect::weigh(Lock& lock) {
    if (!weighing_.costs) {
        weighing_ = weigh_items(lock, engine_, call_);
    }
    if (weighing_.costs) {
        const Unlocked unlocked(lock);
        weighing_.costs->ordering();
    }
    return weighing_.costs != nullptr;
}

Side SplitProspect::side_of(SpaceId space, const Runner& runner, Manner manner) const {
    Side side = {space, runner.candidate, runner.threads, std::max(runner.run.seconds, microsecond)};
    side.fixed = cost_of_splitting + (manner.is_ordered ? time_to_order() : 0);
    if (halo_ > 0) {
        const double window =
            std::min(4.0 * static_cast<double>(halo_) / static_cast<double>(slicer.items), 1.0);
        side.seam =
            cost_of_a_seam + window * (side.run + (space != host_space ? freight.for_seams(space) : 0));
    }
    if (space == host_space) {
        return side;
    }
    const Freight::Copies copies =
        freight.for_parts(space, manner.is_ordered, manner.is_alone && !manner.is_ordered);
    const bool has_costs = slicer.split.costs != nullptr;
    side.fixed += engine_.links[space].task_time(Handover::blocking) + copies.whole;
    side.item_copies = copies.items + (has_costs ? copies.entries : 0);
    side.entry_copies = has_costs ? 0 : copies.entries;
    side.largest_chunk = freight.largest_chunk_on(space);
    // Each chunk of uneven work would wait for its own costliest item.
    side.may_overlap = call_.component->candidates[runner.candidate].glue().is_async != 0 && !has_costs &&
                       freight.largest_resident_share() == nullptr;
    if (const Load whole = load(manner.is_ordered); has_costs || manner.is_ordered) {
        side.unevenness =
            has_costs ? 1 : (loss_to_uneven_rows(runner) - 1) * whole.cost / (whole.wide_cost() - whole.cost);
    }
    return side;
}

Activity SplitProspect::activity_for(Manner manner) const {
    return activity_of_part(manner.is_alone, manner.is_ordered,
                            freight.has_plain_shares()                    ? PartData::pointers
                            : freight.largest_resident_share() != nullptr ? PartData::resident
                                                                          : PartData::copied);
}

std::vector<Side> SplitProspect::sides(Manner manner, Pace pace) const {
    const int cores = monitor().cores.beside(monitor().cores.supply().devices);
    std::vector<Side> all;
    for (SpaceId space = manner.is_alone ? 1 : 0; space < engine_.links.size(); ++space) {
        if (const std::optional<Runner> runner = best_in(space, cores)) {
            Side& side = all.emplace_back(side_of(space, *runner, manner));
            const Estimate& paced = call_.component->predictor.predict(
                {side.candidate, activity_for(manner), side.threads}, call_.context);
            const bool has_hope = pace == Pace::hoped && engine_.settings.learn &&
                                  (paced.doubt > doubt_of_few_samples || paced.hope > 0);
            const double presumed = manner.is_alone ? 1 : presumed_pace;
            side.pace = paced.vague() ? presumed : (has_hope ? paced.at_best() : paced.seconds) / side.run;
            side.pace = pace == Pace::presumed ? std::min(side.pace, presumed) : side.pace;
        }
    }
    return all;
}

SplitPlan SplitProspect::blank_plan(bool is_ordered) const {
    SplitPlan plan;
    plan.ordered_by = is_ordered ? weighing_.costs : nullptr;
    plan.halo = halo_;
    plan.travels = freight.travellers(is_ordered);
    plan.blocks = call_.terms.blocking || is_ordered || halo_ > 0 || slicer.split.reduction_count > 0 ||
                  std::ranges::count(plan.travels, true) > 0;
    return plan;
}

}  // namespace tutti::runtime
