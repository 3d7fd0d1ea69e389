// Makes the calls that a plan lists.
#include "call/arguments.hpp"
#include "call/borrowing.hpp"
#include "call/completion.hpp"
#include "call/lifecycle.hpp"
#include "call/submission.hpp"
#include "observe/splits.hpp"
#include "ranks/homes.hpp"
#include "split/chores.hpp"
#include "split/derived.hpp"
#include "split/forcing.hpp"
#include "split/ordering.hpp"
#include "split/reductions.hpp"
#include "split/seams.hpp"

namespace tutti::runtime {
namespace {

/// Says whether anything had to move. A piece that spans a cut would tie the parts to each other.
bool lay_out(Lock& lock, Engine& engine, const tutti_argument& operand, const Layout& layout) {
    Storage& storage = *static_cast<Storage*>(operand.storage);
    const Footprint footprint = footprint_of(operand);
    if (const Layout* present = storage.layout_of(footprint); present != nullptr && *present == layout) {
        return false;
    }
    engine.backlog.clear_for(lock, storage);
    const auto any = [](const Piece&) { return true; };
    const bool had_pieces = storage.pieces.find(footprint, any) != nullptr;
    while (monitor().wait(lock, [&] { return !storage.is_blocked(footprint, true); })) {
        Piece* piece = storage.pieces.find(footprint, any);
        if (piece == nullptr) {
            break;
        }
        engine.coherence.retire(lock, storage, *piece, true);
    }
    // Another operand of this call may lie in the same bytes.
    std::erase_if(storage.cuttings, [&](const Storage::Cutting& one) {
        return one.footprint.overlaps(footprint) && one.layout != layout;
    });
    storage.cuttings.push_back({footprint, layout});
    return had_pieces;
}

class TeamAtWork {
public:
    explicit TeamAtWork(bool is_so) : count_(is_so ? 1 : 0) { monitor().cores.calls_with_teams += count_; }
    ~TeamAtWork() { monitor().cores.calls_with_teams -= count_; }
    TeamAtWork(const TeamAtWork&) = delete;
    TeamAtWork& operator=(const TeamAtWork&) = delete;

private:
    int count_;
};

class SplitCall {
public:
    SplitCall(const Invocation& invocation, const SplitPlan& plan, std::vector<Use> uses, Context context)
        : plan_(plan),
          uses_(std::move(uses)),
          given_(arguments_of(invocation, uses_)),
          arguments_(given_),
          original_(invocation.interface, *invocation.split, given_),
          slicer_(invocation.interface, *invocation.split, arguments_),
          crew_(std::make_shared<Crew>()),
          context_(std::move(context)),
          is_warm_(plan.is_warm) {
        crew_->blocks = plan.blocks;
        for (std::size_t parameter = 0; parameter < given_.size(); ++parameter) {
            crew_->goes_home.push_back(plan.travels[parameter] || !is_shared_out(slicer_.split, parameter));
        }
        crew_->lanes.resize(plan.pacings.size());
        for (const Portion& portion : plan.portions) {
            ++crew_->lanes[portion.lane].parts_to_run;
        }
    }

    void run() {
        if (plan_.blocks) {
            await_earlier_calls();
        }
        const Seconds start = now();
        {
            const TeamAtWork team(plan_.ordered_by || plan_.portions[0].space == host_space);
            std::optional<OrderedOperands> ordered;
            if (plan_.ordered_by) {
                ordered.emplace(original_, plan_, arguments_);
            }
            lay_out_containers();
            const Borrowing borrowing(plain_uses(), arguments_);
            run_parts();
            if (ordered) {
                ordered->put_results_back();
            }
        }
        if (plan_.blocks) {
            learn_paces(start);
        }
    }

private:
    /// Regions have made containers of some pointers.
    static std::vector<tutti_argument> arguments_of(const Invocation& invocation,
                                                    const std::vector<Use>& uses) {
        std::vector<tutti_argument> all(invocation.arguments,
                                        invocation.arguments + invocation.interface.parameter_count);
        for (const Use& use : uses) {
            all[use.parameter].storage = use.storage;
        }
        return all;
    }

    /// They must not count in the sides' times.
    void await_earlier_calls() const {
        Visit visit;
        for (const Use& use : uses_) {
            if (use.storage != nullptr) {
                await_transfers(visit.lock, *use.storage, use.footprint, use.writes);
                visit.engine->backlog.clear_for(visit.lock, *use.storage);
                monitor().wait(visit.lock,
                               [&] { return !use.storage->is_blocked(use.footprint, use.writes); });
            }
        }
    }

    /// No part sees the operands that it reduces into.
    std::vector<Use> plain_uses() const {
        std::vector<Use> plain;
        std::ranges::copy_if(uses_, std::back_inserter(plain), [&](const Use& use) {
            return arguments_[use.parameter].storage == nullptr &&
                   (!use.writes || is_shared_out(slicer_.split, use.parameter));
        });
        return plain;
    }

    void lay_out_containers() {
        const Layout layout = plan_.layout();
        Visit visit;
        if (plan_.is_counted) {
            count_split(as_split(plan_, visit.engine->component_of(slicer_.interface)));
        }
        for (const Use& use : uses_) {
            const tutti_argument& operand = arguments_[use.parameter];
            if (operand.storage == nullptr || !is_shared_out(slicer_.split, use.parameter)) {
                continue;
            }
            if (lay_out(visit.lock, *visit.engine, operand, layout)) {
                is_warm_ = false;
            }
            // The plan has counted on that.
            if (const HostBlock::Owner& block = static_cast<Storage*>(operand.storage)->block;
                block && plan_.travels[use.parameter] && !plan_.ordered_by && !block->is_pinned()) {
                block->count_crossing(2 * operand.storage->bytes);
            }
        }
    }

    /// A variant finds its first entry where the whole's offsets start.
    void rebase_offsets(Slice& slice, std::size_t part) const {
        for (const tutti_share& share : slicer_.shares()) {
            const Range rows = plan_.portions[part].range;
            if (share.axis != TUTTI_CSR_ROWS || rows.first == 0) {
                continue;
            }
            const tutti_argument& all = arguments_[share.csr_offsets];
            const auto fill = [&,
                               skipped = slicer_.entries_of(share, rows).first](const tutti_argument& own) {
                share_among_team(rows.count() + 1, [&](Item first, Item end) {
                    for (Item row = first; row < end; ++row) {
                        set_offset(own, row, offset_at(all, rows.first + row) - skipped);
                    }
                });
            };
            const std::uint64_t recipe = mix(mix(mix(1, static_cast<std::uint64_t>(rows.first)), 0),
                                             static_cast<std::uint64_t>(rows.end)) |
                                         1U;
            slice.arguments[share.csr_offsets] =
                derived_from(all, slice.arguments[share.csr_offsets], {part, recipe}, fill, slice.storages);
        }
    }

    void call(Slice& slice, PartTerms terms) const {
        terms.crew = crew_;
        terms.is_counted = plan_.is_counted;
        terms.may_be_timed = terms.may_be_timed && plan_.is_counted;
        slicer_.describe(slice);
        make_call({slicer_.interface, slice.arguments.data(), slice.context.data(), slice.allowed.data()},
                  {.part = std::make_shared<PartTerms>(std::move(terms))});
    }

    void call_part(Slice& slice, std::size_t part) const {
        const Portion& portion = plan_.portions[part];
        const bool is_on_host = portion.space == host_space;
        const bool is_last =
            part + 1 == plan_.portions.size() || plan_.portions[part + 1].lane != portion.lane;
        rebase_offsets(slice, part);
        call(slice, {.candidate = portion.candidate,
                     .lane = portion.lane,
                     .start = plan_.ordered_by ? std::nullopt : std::optional(portion.range.first),
                     .load = portion.load,
                     .blocks = plan_.blocks && is_on_host,
                     .may_be_timed = is_on_host || is_last});
    }

    /// The caller works on the host's part itself, so that comes last.
    void call_all(std::vector<Slice>& slices, Seams& seams) const {
        for (const bool on_host : {false, true}) {
            for (std::size_t part = 0; part < slices.size(); ++part) {
                if ((plan_.portions[part].space == host_space) == on_host) {
                    call_part(slices[part], part);
                }
            }
        }
        for (auto& [slice, window] : seams.calls()) {
            call(slice, {.start = window.first, .blocks = true, .may_be_timed = false});
        }
        seams.mend_on_devices();
    }

    void run_parts() const {
        Reductions reductions(slicer_);
        std::vector<Slice> slices;
        slices.reserve(plan_.portions.size());
        for (const Portion& portion : plan_.portions) {
            reductions.give_own_operands(slices.emplace_back(slicer_.slice(portion.range)));
        }
        std::optional<Seams> seams;
        std::exception_ptr failure;
        try {
            call_all(slices, seams.emplace(slicer_, plan_, crew_));
        } catch (...) {
            failure = std::current_exception();
        }
        if (plan_.blocks) {
            await(failure == nullptr);
        }
        if (failure) {
            std::rethrow_exception(failure);
        }
        seams->mend_on_host();
        reductions.fold();
    }

    /// Several parts may have failed, and the caller made one call.
    void await(bool throws) const {
        Visit visit;
        monitor().wait(visit.lock, [&] { return crew_->pending == 0; });
        forget_homeward(*crew_);
        for (const std::shared_ptr<Failure>& failure : crew_->failures) {
            if (failure != crew_->failures[0] || !throws) {
                tell_quietly(*visit.engine, *failure);
            }
        }
        if (throws && !crew_->failures.empty()) {
            tell(*visit.engine, crew_->failures[0]);
        }
    }

    /// What came after the last side had ended counts for all.
    void learn_paces(Seconds start) const {
        const Seconds afterwards = now() - std::ranges::max(crew_->lanes, {}, &Crew::Lane::done_at).done_at;
        const Visit visit;
        for (std::size_t index = 0; index < crew_->lanes.size(); ++index) {
            const Crew::Lane& lane = crew_->lanes[index];
            if (const std::optional<Pacing>& pacing = plan_.pacings[index];
                pacing && visit.engine->settings.learn) {
                visit.engine->component_of(slicer_.interface)
                    .predictor.observe(pacing->work, context_,
                                       (lane.done_at - start + afterwards) * pacing->scale,
                                       is_warm_ ? Warmth::warm : Warmth::cold);
            }
        }
    }

    const SplitPlan& plan_;
    std::vector<Use> uses_;
    const std::vector<tutti_argument> given_;
    std::vector<tutti_argument> arguments_;  ///< with ordered copies, and containers for plain arrays
    const Slicer original_;
    const Slicer slicer_;
    std::shared_ptr<Crew> crew_;
    Context context_;
    bool is_warm_;
};

}  // namespace

void run_split(const Invocation& invocation, const SplitPlan& plan, std::vector<Use> uses, Context context) {
    SplitCall(invocation, plan, std::move(uses), std::move(context)).run();
}

}  // namespace tutti::runtime
