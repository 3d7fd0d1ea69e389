#include "call/execution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "call/preparation.hpp"
#include "schedule/team.hpp"
#include "target/frame.hpp"
#include "target/staging.hpp"

namespace tutti::runtime {
namespace {

/// Where a footprint lies in the packed copy of a piece that contains it.
Rows locate(const Footprint& part, const Footprint& piece, std::uintptr_t buffer) {
    const std::size_t distance = part.begin - piece.begin;
    if (piece.is_unbroken()) {
        return {buffer, distance, part.pitch};
    }
    return {buffer, distance / piece.pitch * piece.row_bytes + distance % piece.pitch, piece.row_bytes};
}

void present_operands(Call& call, std::span<void* const> replicas, bool is_remote, Staging& staging) {
    for (std::size_t parameter = 0; is_remote && parameter < call.arguments.size(); ++parameter) {
        if (is_operand(call.interface().parameters[parameter])) {
            call.arguments[parameter].data = nullptr;
        }
    }
    const auto rows_of = [&](const Use& use) {
        const Footprint& part = use.footprint;
        return is_remote ? locate(part, call.claims[use.claim].footprint,
                                  static_cast<const Replica*>(replicas[use.claim])->buffer)
                         : Rows{part.begin, 0, part.pitch};
    };
    const auto shape_of = [](const Use& use) {
        return RowShape{use.footprint.row_bytes, use.footprint.rows};
    };
    const auto stride_of = [&](const Use& use) {
        return staging.stride_for(call.arguments[use.parameter], rows_of(use), shape_of(use));
    };
    const tutti_parameter* parameters = call.interface().parameters;
    for (const Use& use : call.uses) {
        const int group = parameters[use.parameter].stride_group;
        tutti_argument& argument = call.arguments[use.parameter];
        // Matrices that are told one stride keep theirs if it is the same, or else get the longest row's.
        bool agrees = group != 0;
        std::int64_t longest_row = argument.cols;
        for (auto other = call.uses.begin(); group != 0 && other != call.uses.end(); ++other) {
            if (parameters[other->parameter].stride_group == group) {
                agrees = agrees && stride_of(*other) == stride_of(use);
                longest_row = std::max(longest_row, call.arguments[other->parameter].cols);
            }
        }
        staging.present(argument, parameters[use.parameter].access, agrees ? stride_of(use) : longest_row,
                        rows_of(use), shape_of(use));
        // The glue may take the stride from an empty matrix, which is not presented.
        for (std::size_t other = 0; group != 0 && other < call.arguments.size(); ++other) {
            if (parameters[other].stride_group == group) {
                call.arguments[other].row_stride = argument.row_stride;
            }
        }
    }
}

/// Lends a call its variant's prepared state, and returns that to the shelf afterwards.
class Loan {
public:
    Loan(Call& call, Frame& frame) : frame_(frame) {
        const tutti_variant& variant = frame.variant;
        std::vector<const void*> addresses;
        for (const std::size_t parameter : std::span(variant.prepare_inputs, variant.prepare_input_count)) {
            if (is_operand(call.interface().parameters[parameter])) {
                addresses.push_back(call.arguments[parameter].data);
            }
        }
        std::vector<Prepared> stale;
        {
            const Lock lock(monitor().mutex);
            Keeping keeping = keeping_for(call, call.candidate());
            shelf_ = keeping.shelf;
            std::optional<Prepared> found =
                shelf_ != nullptr ? shelf_->take(keeping.key, stale) : std::nullopt;
            is_ready_ = found && found->addresses == addresses;
            if (found && !is_ready_) {
                stale.push_back(std::move(*found));
            }
            prepared_ =
                is_ready_ ? std::move(*found) : Prepared{std::move(keeping.key), std::move(addresses)};
        }
        if (!stale.empty()) {
            frame.space.finish();
        }
        frame.kept = &prepared_.state;
    }

    ~Loan() {
        if (shelf_ != nullptr && is_ready_) {
            const Lock lock(monitor().mutex);
            shelf_->put(std::move(prepared_));
        }
    }

    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;

    /// Runs `prepare` unless its result is at hand, and says how long that took.
    std::optional<Seconds> make_ready(const tutti_argument* arguments) {
        if (is_ready_) {
            return std::nullopt;
        }
        frame_.space.finish();
        const Seconds start = now();
        frame_.preparing = true;
        frame_.enter(frame_.variant.prepare, arguments);
        frame_.preparing = false;
        frame_.space.finish();
        is_ready_ = true;
        return now() - start;
    }

    /// The state dies with this call, so no kernel may go on using it.
    bool is_temporary() const { return shelf_ == nullptr; }

private:
    Frame& frame_;
    Shelf* shelf_ = nullptr;
    Prepared prepared_;
    bool is_ready_ = false;
};

void run_variant(Call& call, std::span<void* const> replicas, Ending ending, Outcome& outcome) {
    const Candidate& candidate = call.candidate();
    const tutti_variant& variant = candidate.glue();
    Space& space = *candidate.place;
    space.load(variant);
    space.announce(call.predicted);
    Staging staging(space);
    present_operands(call, replicas, candidate.space != host_space && ending != Ending::outer_variant,
                     staging);

    Frame frame(variant, space, candidate.space, call.threads);
    const bool leads_team = call.threads > 1 && ending != Ending::outer_variant;
    if (leads_team) {
        gather_team(call.threads, monitor().cores.disturbances);
        Frame::leading = &frame;
    }
    std::optional<Loan> loan;
    if (variant.prepare != nullptr) {
        outcome.prepare = loan.emplace(call, frame).make_ready(call.arguments.data());
    }
    const bool timed = call.course.timed;
    if (timed) {
        space.finish();
    }

    const int repeats = call.terms.trial ? call.terms.trial->repeats : 1;
    const Seconds start = timed ? now() : 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        frame.enter(variant.run, call.arguments.data());
    }
    if (leads_team) {
        team_has_run(call.predicted);
    }
    const bool must_finish = timed || ending == Ending::finish || (loan && loan->is_temporary());
    if (must_finish) {
        space.finish();
    }
    if (timed) {
        outcome.run = (now() - start) / repeats;
    }
    staging.put_back();
    if (ending == Ending::leave_running && !must_finish && space.can_chain(variant)) {
        outcome.ticket = space.leave_running();
    } else if (ending != Ending::outer_variant && (!must_finish || staging.was_needed())) {
        space.finish();
    }
}

/// A variant that has failed may still have kernels running on its operands.
void quiesce(Space& space, Outcome& outcome) {
    try {
        space.finish();
    } catch (const DeviceLost&) {
        outcome.device_is_lost = true;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first fault is the one to report
    }
}

}  // namespace

std::string describe_failure(const tutti_interface& interface, const tutti_variant& variant) {
    std::string reason;
    try {
        throw;
    } catch (const std::exception& fault) {
        reason = fault.what();
    } catch (...) {
        reason = "it threw something that is not a std::exception";
    }
    return fmt::format("{}: variant '{}' failed: {}", title_of(interface), variant.name, reason);
}

Outcome execute(Call& call, std::span<void* const> replicas, Ending ending) {
    Outcome outcome;
    try {
        run_variant(call, replicas, ending, outcome);
        return outcome;
    } catch (...) {
        outcome = {};
        outcome.fault = describe_failure(call.interface(), call.candidate().glue());
    }
    quiesce(*call.candidate().place, outcome);
    return outcome;
}

}  // namespace tutti::runtime
