#include "call/execution.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <algorithm>

#include "call/observation.hpp"
#include "call/preparation.hpp"
#include "schedule/census.hpp"
#include "schedule/team.hpp"
#include "target/frame.hpp"
#include "target/staging.hpp"

namespace tutti::runtime {
namespace {

void present_operands(Call& call, bool is_remote, Staging& staging) {
    for (std::size_t parameter = 0; is_remote && parameter < call.arguments.size(); ++parameter) {
        if (is_operand(call.interface().parameters[parameter])) {
            call.arguments[parameter].data = nullptr;
        }
    }
    const auto rows_of = [&](const Use& use) {
        if (!is_remote) {
            return Rows{use.footprint.begin, 0, use.footprint.pitch};
        }
        const Claim& claim = call.claims[use.claim];
        Rows rows = locate(use.footprint, claim.footprint, claim.buffer);
        rows.offset += claim.offset;
        return rows;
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

void run_variant(Call& call, Ending ending, Outcome& outcome, ObservedRun& observed) {
    const Candidate& candidate = call.candidate();
    const tutti_variant& variant = candidate.glue();
    Space& space = *candidate.place;
    space.load(variant);
    space.announce(call.predicted);
    Staging staging(space);
    present_operands(call, candidate.space != host_space && ending != Ending::outer_variant, staging);

    Frame frame(variant, space, candidate.space, call.threads);
    frame.part_start = call.terms.part ? call.terms.part->start : 0;
    const bool leads_team = call.threads > 1 && ending != Ending::outer_variant;
    std::optional<Frame::Lead> lead;
    if ((call.threads > 1 || variant.target == TUTTI_OPENMP) && omp_in_parallel() == 0) {
        lead.emplace(frame);
    }
    std::optional<InModes> modes;
    if (candidate.space == host_space && call.thread != this_thread()) {
        modes.emplace(call.terms.modes);
    }
    std::optional<Loan> loan;
    if (variant.prepare != nullptr) {
        outcome.prepare = loan.emplace(call, frame).make_ready();
        if (observed && outcome.prepare) {
            observed.note_prepared(*outcome.prepare);
        }
    }
    std::optional<Census> census;
    if (call.course.takes_census && omp_get_level() == 0) {
        census.emplace();
    }
    const bool timed = call.course.timed;
    if (timed) {
        space.finish();
    }

    const int repeats = call.terms.trial ? call.terms.trial->repeats : 1;
    if (observed) {
        observed.start();
    }
    const Seconds start = timed ? now() : 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
        frame.enter(variant.run, call.arguments.data());
    }
    // A sample must not include this.
    if (observed && !timed && (candidate.space == host_space || space.can_chain(variant))) {
        observed.stop();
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
    if (candidate.space == host_space && !call.terms.in_parallel_region && ending != Ending::outer_variant) {
        outcome.threads = std::max(Space::thread_count_left, census ? census->grown_team(call.threads) : 0);
    }
    staging.put_back();
    if (ending == Ending::leave_running && !must_finish && space.can_chain(variant)) {
        outcome.ticket = space.leave_running();
        if (loan) {
            loan->note_left_running(outcome.ticket);
        }
    } else if (ending != Ending::outer_variant && (!must_finish || staging.was_needed())) {
        space.finish();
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

Outcome failed_outcome(const Call& call) {
    Outcome outcome;
    outcome.fault = describe_failure(call.interface(), call.candidate().glue());
    try {
        call.candidate().place->finish();
    } catch (const DeviceLost&) {
        outcome.device_is_lost = true;
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the first fault is the one to report
    }
    return outcome;
}

Outcome execute(Call& call, Ending ending) {
    Outcome outcome;
    ObservedRun observed(call);
    try {
        run_variant(call, ending, outcome, observed);
    } catch (...) {
        outcome = failed_outcome(call);
    }
    if (observed) {
        observed.report(outcome.fault);
    }
    return outcome;
}

}  // namespace tutti::runtime
