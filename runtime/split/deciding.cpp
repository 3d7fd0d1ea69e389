#include "split/deciding.hpp"

#include "call/eligibility.hpp"
#include "split/prospect.hpp"
#include "split/soundness.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t memos_per_component = 64;
/// A shorter call could not repay a part's tasks and copies.
constexpr Seconds shortest_to_split = 400 * microsecond;
/// A look takes some tens of microseconds, so calls that stay whole get one in this much work.
constexpr Seconds work_between_looks = 20 * millisecond;

constexpr double gain_to_split = 1.05;
constexpr double gain_to_cut_containers = 1.1;
constexpr double gain_to_move_a_cut = 1.02;
/// The call after it needs new buffers, and its time teaches nothing.
constexpr double share_lost_to_a_change = 0.25;
/// Short of this, the whole call may be timed first: its model may be wrong by as much as is to be gained.
constexpr double gain_beyond_doubt = 1.5;
constexpr int most_calls_in_doubt = 4;
constexpr unsigned splits_timed_at_first = 4;
constexpr unsigned splits_per_timed_one = 8;

struct Option {
    Manner manner;
    std::vector<Side> sides;
    Division division;
    Seconds hope = endless;  ///< with the paces that are still in doubt at their best
};

std::uint64_t key_of(const Call& call) {
    std::uint64_t key =
        mix(call.context.key, static_cast<std::uint64_t>(items_of(*call.split, call.arguments.data())));
    for (const Use& use : call.uses) {
        key = mix(key, use.storage != nullptr ? 1 : 2);
    }
    return key;
}

SplitMemo& memo_of(const Call& call) {
    std::vector<SplitMemo>& memos = call.component->splits.memos;
    memos.resize(memos_per_component);
    const std::uint64_t key = key_of(call);
    SplitMemo& memo = memos[mix(key, 0) % memos.size()];
    if (memo.key != key) {
        memo = {};
        memo.key = key;
    }
    return memo;
}

bool is_forced_whole(const Engine& engine, const Call& call) {
    return call.terms.trial || names_only_variant(call.interface()) ||
           std::ranges::any_of(engine.settings.only_variants,
                               [&](const std::string& name) { return has_variant(call.interface(), name); });
}

bool has_all_operands(const Call& call, SpaceId space) {
    return space == host_space || std::ranges::all_of(call.uses, [&](const Use& use) {
               const auto is_there = [&](const Piece& piece) {
                   return piece.residency.is_in(space) && piece.residency.horizon(2) > 1;
               };
               return use.storage != nullptr &&
                      (!use.reads || use.storage->pieces.find(use.footprint, is_there) != nullptr);
           });
}

enum class Outlook { too_short, unknown, may_gain };

/// By the variants' own times, where there are no copies to add.
Outlook outlook_for(const Call& call) {
    const int cores = monitor().cores.supply().largest_team;
    Outlook outlook = Outlook::unknown;
    for (std::size_t index = 0; index < call.component->candidates.size(); ++index) {
        const Candidate& candidate = call.component->candidates[index];
        const Estimate& run = call.component->predictor.predict(
            {index, Activity::run, candidate.wants_team() ? cores : 1}, call.context);
        if (run.seconds > 0 && run.seconds < shortest_to_split && has_all_operands(call, candidate.space) &&
            can_run(call, index)) {
            return Outlook::too_short;
        }
        outlook = run.known() && !run.cold ? Outlook::may_gain : outlook;
    }
    return outlook;
}

/// A look would have to bring them home first.
bool has_offsets_away(const Call& call) {
    const auto is_away = [](const Piece& piece) { return !piece.host_is_current || piece.blocks(false); };
    return std::ranges::any_of(call.uses, [&](const Use& use) {
        return use.storage != nullptr &&
               call.interface().parameters[use.parameter].role == TUTTI_CSR_OFFSETS &&
               use.storage->pieces.find(use.footprint, is_away) != nullptr;
    });
}

std::vector<std::uint64_t> versions_of(const Call& call) {
    std::vector<std::uint64_t> versions(call.arguments.size());
    for (const Use& use : call.uses) {
        versions[use.parameter] = use.storage != nullptr ? use.storage->version() : 0;
    }
    return versions;
}

class Decision {
public:
    Decision(Lock& lock, Engine& engine, const Call& call, const Weighing& weighing, SplitMemo& memo)
        : engine_(engine),
          call_(call),
          memo_(memo),
          prospect_(engine, call, weighing, engine.settings.reproducible ? nullptr : &memo.versions),
          whole_(prospect_.whole()),
          may_order_((whole_.seconds >= shortest_to_split || memo.is_ordered) &&
                     prospect_.may_gain_by_order() && prospect_.weigh(lock)) {}

    std::optional<SplitPlan> make() {
        const Use* resident = prospect_.freight.largest_resident_share();
        // Where containers lie depends on the past.
        if (!prospect_.must_split && (whole_.seconds == endless || (engine_.settings.reproducible &&
                                                                    !prospect_.freight.has_plain_shares()))) {
            memo_.calls_to_leave_whole = 2;
            return std::nullopt;
        }
        std::optional<Option> chosen = choose(present_option(resident), resident != nullptr);
        if (resident == nullptr && !prospect_.must_split && engine_.settings.learn) {
            if (chosen && memo_.of_whole.is_due(chosen->hope, whole_.seconds)) {
                return std::nullopt;
            }
            chosen = chosen ? std::move(chosen) : option_to_recheck();
        }
        std::optional<SplitPlan> plan = chosen ? sound_plan(*chosen) : std::nullopt;
        if (plan) {
            plan->is_warm = !memo_.layout.empty() && memo_.is_ordered == chosen->manner.is_ordered;
        } else if (memo_.lost == 0) {
            memo_.calls_to_leave_whole = calls_between_looks();
        }
        memo_.splits = plan && plan->layout() == memo_.layout ? memo_.splits + 1 : 0;
        // Only a caller that waits can time the sides.
        if (plan && engine_.settings.learn &&
            (memo_.splits < splits_timed_at_first || memo_.splits % splits_per_timed_one == 0)) {
            plan->blocks = true;
        }
        memo_.layout = plan ? plan->layout() : Layout();
        memo_.is_ordered = plan && plan->ordered_by;
        return plan;
    }

private:
    int calls_between_looks() const {
        return static_cast<int>(std::clamp(work_between_looks / whole_.seconds, 1.0, 64.0));
    }

    /// `hopeful` says how to take the paces for its hope.
    Option option_of(Manner manner, std::vector<Item> ends, Pace hopeful) const {
        const Profile& profile = prospect_.profile(manner.is_ordered);
        const Load load = prospect_.load(manner.is_ordered);
        std::vector<Side> sides = prospect_.sides(manner, Pace::measured);
        const Seconds seconds = time_for(sides, ends, profile, load);
        const Seconds hope = time_for(prospect_.sides(manner, hopeful), ends, profile, load);
        return {manner, std::move(sides), {std::move(ends), seconds}, hope};
    }

    /// Nothing unless that is more than the whole call on one device.
    std::optional<Option> balanced(Manner manner, Pace pace) const {
        const std::vector<Side> sides = prospect_.sides(manner, pace);
        if (sides.empty() || (!manner.is_alone && sides[0].space != host_space)) {
            return std::nullopt;
        }
        const Load load = prospect_.load(manner.is_ordered);
        std::vector<Item> ends = balance(sides, prospect_.profile(manner.is_ordered), load).ends;
        const auto last = static_cast<std::size_t>(std::ranges::find(ends, ends.back()) - ends.begin());
        const bool is_one_side = last == 0 || ends[last - 1] == 0;
        const bool is_new = manner.is_alone ? !is_one_side || manner.is_ordered ||
                                                  shift_of(sides[last], load, load).chunks > 1
                                            : !is_one_side && ends[0] > 0;
        const Pace hopeful = pace == Pace::measured ? Pace::hoped : pace;
        return is_new ? std::optional(option_of(manner, std::move(ends), hopeful)) : std::nullopt;
    }

    std::optional<Option> best_option(Pace pace) const {
        std::optional<Option> best;
        if (whole_.seconds < shortest_to_split) {
            return best;
        }
        for (const Manner manner : {Manner{false, false}, {true, false}, {false, true}, {true, true}}) {
            std::optional<Option> option =
                may_order_ || !manner.is_ordered ? balanced(manner, pace) : std::nullopt;
            if (option && (!best || option->hope < best->hope)) {
                best = std::move(option);
            }
        }
        return best;
    }

    /// As the operands lie, through this interface's last call or another's.
    std::optional<Option> present_option(const Use* resident) {
        const bool is_ordered = memo_.is_ordered && may_order_;
        const Layout* layout = resident != nullptr && !memo_.is_ordered && !engine_.settings.reproducible
                                   ? resident->storage->layout_of(resident->footprint)
                                   : &memo_.layout;
        if (resident != nullptr && !memo_.layout.empty() && !memo_.is_ordered &&
            prospect_.freight.has_uncut_resident_share()) {
            memo_.reluctance *= 2;
            return std::nullopt;
        }
        if (layout == nullptr || layout->empty() || layout->back().end != prospect_.slicer.items ||
            is_ordered != memo_.is_ordered) {
            return std::nullopt;
        }
        const Manner manner = {layout->front().space != host_space, is_ordered};
        std::vector<Item> ends;
        auto stretch = layout->begin();
        for (const Side& side : prospect_.sides(manner, Pace::measured)) {
            ends.push_back(ends.empty() ? 0 : ends.back());
            for (; stretch != layout->end() && stretch->space == side.space; ++stretch) {
                ends.back() = stretch->end;
            }
        }
        return stretch == layout->end() ? std::optional(option_of(manner, std::move(ends), Pace::hoped))
                                        : std::nullopt;
    }

    Seconds stake_of(const Option& option) const {
        return memo_.reluctance * prospect_.freight.time_to_lay_out(option.sides.back().space);
    }

    bool is_in_doubt(double gain) {
        const bool is_so = engine_.settings.learn && gain < std::min(whole_.doubt, gain_beyond_doubt) &&
                           memo_.calls_left_in_doubt < most_calls_in_doubt;
        memo_.calls_left_in_doubt += is_so ? 1 : 0;
        return is_so;
    }

    /// Like moving data at all, changing a layout waits until not having done so has cost as much.
    std::optional<Option> choose(std::optional<Option> present, bool is_resident) {
        std::optional<Option> best = best_option(Pace::measured);
        if (prospect_.must_split) {
            return present && (!best || present->hope < gain_to_move_a_cut * best->hope) ? present : best;
        }
        if (best) {
            const double gain = whole_.seconds / best->hope;
            if (gain < (present       ? 1
                        : is_resident ? gain_to_cut_containers
                                      : gain_to_split) ||
                (!present && is_in_doubt(gain))) {
                best.reset();
            }
        }
        const Seconds staying = present ? present->hope : whole_.seconds;
        const Seconds changing = best ? best->hope : whole_.seconds;
        if (changing * (best ? gain_to_move_a_cut : 1) >= staying) {
            memo_.lost = 0;
            return present;
        }
        memo_.lost += staying - changing;
        const Seconds unsettling = present ? share_lost_to_a_change * staying : 0;
        const Seconds stake = best ? stake_of(*best) : present && is_resident ? stake_of(*present) : 0;
        if (!engine_.settings.reproducible && memo_.lost < unsettling + stake) {
            return present;
        }
        memo_.lost = 0;
        memo_.of_split = {};
        return best;
    }

    /// One that only its measured paces speak against.
    std::optional<Option> option_to_recheck() {
        std::optional<Option> option = memo_.lost == 0 ? best_option(Pace::presumed) : std::nullopt;
        const bool is_due =
            option && gain_to_split * option->hope < whole_.seconds &&
            memo_.of_split.is_due(whole_.seconds, option->division.seconds + stake_of(*option),
                                  calls_between_looks());
        return is_due ? std::move(option) : std::nullopt;
    }

    SplitPlan plan_of(const Option& option, int finer) const {
        const bool is_ordered = option.manner.is_ordered;
        const Profile& profile = prospect_.profile(is_ordered);
        SplitPlan plan = prospect_.blank_plan(is_ordered);
        plan.predicted = option.division.seconds;
        plan.predicted_whole = whole_.seconds;
        Item first = 0;
        for (std::size_t index = 0; index < option.sides.size(); ++index) {
            const Side& side = option.sides[index];
            const Range range = {std::exchange(first, option.division.ends[index]),
                                 option.division.ends[index]};
            if (range.count() > 0) {
                const Shift shift =
                    shift_of(side, profile.between(range.first, range.end), prospect_.load(is_ordered));
                plan.add(prospect_.slicer, profile,
                         {range, side.candidate, side.space, plan.pacings.size(), {}},
                         side.space != host_space ? shift.chunks * finer : 1);
                plan.pacings.emplace_back(
                    Pacing{{side.candidate, prospect_.activity_for(option.manner), side.threads},
                           side.run / shift.seconds});
            }
        }
        return plan;
    }

    /// Rows of a sparse matrix may be so uneven that a chunk does not fit after all.
    std::optional<SplitPlan> sound_plan(const Option& option) const {
        for (int finer = 1; finer <= 64; finer *= 2) {
            SplitPlan plan = plan_of(option, finer);
            if (const Flaw flaw = flaw_in(plan, prospect_.slicer, call_); flaw != Flaw::memory) {
                return flaw == Flaw::none ? std::optional(std::move(plan)) : std::nullopt;
            }
        }
        return std::nullopt;
    }

    Engine& engine_;
    const Call& call_;
    SplitMemo& memo_;
    SplitProspect prospect_;
    SplitProspect::Whole whole_;
    bool may_order_;
};

}  // namespace

bool is_worth_a_look(Engine& engine, const Call& call) {
    const std::vector<Candidate>& candidates = call.component->candidates;
    if (candidates.empty() || candidates.back().space == host_space || is_forced_whole(engine, call)) {
        return false;
    }
    if (std::ranges::any_of(call.uses, [](const Use& use) {
            return use.storage != nullptr && !use.storage->cuttings.empty();
        })) {
        return true;
    }
    const Outlook outlook = outlook_for(call);
    if (outlook == Outlook::too_short) {
        return false;
    }
    if (!has_a_candidate(call)) {
        return true;
    }
    if (outlook == Outlook::unknown || has_offsets_away(call)) {
        return false;
    }
    int& calls = memo_of(call).calls_to_leave_whole;
    calls = std::max(calls - 1, 0);
    return calls == 0;
}

std::optional<SplitPlan> decide_on_split(Lock& lock, Engine& engine, const Call& call,
                                         const Weighing& weighing) {
    // The lock may be let go meanwhile, and another call may take the memo's place.
    SplitMemo memo = engine.settings.reproducible ? SplitMemo() : memo_of(call);
    std::optional<SplitPlan> plan = Decision(lock, engine, call, weighing, memo).make();
    if (!engine.settings.reproducible) {
        memo.versions = versions_of(call);
        memo_of(call) = std::move(memo);
    }
    return plan;
}

}  // namespace tutti::runtime
