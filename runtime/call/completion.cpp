#include "call/completion.hpp"

#include <fmt/core.h>

#include <climits>

#include "call/engine.hpp"
#include "call/offers.hpp"
#include "call/teams.hpp"
#include "ranks/job.hpp"
#include "target/frame.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

Lesson record(Call& call, Activity activity, Seconds seconds) {
    Predictor& predictor = call.component->predictor;
    const Work work = {call.course.candidate, activity, call.threads};
    const Warmth warmth = call.candidate().is_warm ? Warmth::warm : Warmth::cold;
    // Training repeats a run that surprises it, so there a surprise is no sign of change.
    if (call.terms.trial || activity == Activity::prepare) {
        if (!call.terms.trial || call.terms.trial->teaches) {
            predictor.add(work, call.context, seconds, warmth);
        }
        return Lesson::none;
    }
    return predictor.observe(work, call.context, seconds, warmth);
}

/// An inline call is over by now, so the clock also shows what waking its team cost.
Seconds lost_by_exploring(const Call& call, Seconds run) {
    const bool is_over = call.task == nullptr && call.course.favourite_due_at > 0;
    return std::max(0.0, is_over ? now() - call.course.favourite_due_at : call.course.exploration_base + run);
}

void learn(Call& call, const Outcome& outcome) {
    Component& component = *call.component;
    Call::Course& course = call.course;
    if (outcome.prepare) {
        record(call, Activity::prepare, *outcome.prepare);
    }
    const Lesson lesson = outcome.run ? record(call, Activity::run, *outcome.run) : Lesson::none;
    if (lesson != Lesson::none) {
        call.candidate().sample_due = 1;
        course.is_routine = false;
    }
    if (lesson == Lesson::change) {
        component.registration.shortcuts.forget_all();
    }
    const Seconds run = outcome.run.value_or(call.predicted);
    if (outcome.run && call.candidate().is_warm) {
        course.variant_took = run + outcome.prepare.value_or(0);
    } else if (call.terms.trial && call.terms.trial->is_empty) {
        course.variant_took = 0;
    }
    course.needs_engine = course.needs_engine || run >= longest_inline;
    if (!course.exploring) {
        component.exploration.worked(run + course.overhead);
    } else if (const Seconds lost = lost_by_exploring(call, run);
               call.candidate().is_warm || lost < course.exploration_price) {
        // A cold run tells little. Charged in full, it would leave no room for the warm one that it calls
        // for.
        component.exploration.correct(lost - course.exploration_price);
    }
}

void review_shortcut(const Call& call) {
    Shortcuts& shortcuts = call.component->registration.shortcuts;
    const bool is_routine =
        call.course.is_routine && call.candidate().is_warm && !call.candidate().has_failed_training();
    if (const std::uint64_t key = call.terms.shortcut_key; key != 0) {
        // An observer would see nothing of the calls that took it.
        is_routine && !call.course.needs_engine && !call.course.record
            ? shortcuts.keep(key, call.candidate().variant->index, call.predicted)
            : shortcuts.forget(key);
    } else if (call.terms.habit_key != 0 && !(is_routine && call.course.is_habitual)) {
        is_routine ? shortcuts.keep(call.terms.habit_key, call.course.candidate, call.predicted)
                   : shortcuts.forget(call.terms.habit_key);
    }
}

void forget_settled(Engine& engine) {
    std::erase_if(engine.failures, [](const std::shared_ptr<Failure>& one) { return one->is_settled(); });
}

}  // namespace

std::shared_ptr<Failure> new_failure(Engine& engine, const Call& call, std::string message) {
    return engine.failures.emplace_back(std::make_shared<Failure>(std::move(message), call.thread));
}

void book_outcome(Engine& engine, Call& call, const Outcome* outcome) {
    if (outcome != nullptr && outcome->fault) {
        call.course.failure = new_failure(engine, call, *outcome->fault);
    }
    if (call.course.failure) {
        for (const Use& use : call.uses) {
            if (use.storage != nullptr && use.storage->has_homes) {
                end_job_unless_alone(call.course.failure->message);
            }
            if (use.storage != nullptr && use.writes) {
                use.storage->spoil(use.footprint, call.course.failure);
            }
        }
        for (const Claim& claim : call.exposed) {
            if (claim.writes) {
                claim.storage->spoil(claim.footprint, call.course.failure);
            }
        }
        return;
    }
    const bool is_misbooked = outcome->threads > call.threads && !book_own_threads(call, outcome->threads);
    call.course.is_routine = call.course.is_routine && !is_misbooked;
    if (engine.settings.learn && !is_misbooked) {
        learn(call, *outcome);
        // The time of a save must not be learnt, as an outer variant's or as a round trip's.
        if (outcome->run && Frame::current() == nullptr && engine.save_models_if_due()) {
            call.course.variant_took.reset();
        }
    }
    if (call.terms.trial && call.terms.trial->took != nullptr) {
        *call.terms.trial->took = outcome->run.value_or(0);
    }
    review_shortcut(call);
    call.candidate().is_warm = true;
    // Training's runs are not the program's.
    if (call.terms.trial || (call.terms.part && !call.terms.part->is_counted)) {
        return;
    }
    Registration& counts = call.component->registration;
    ++counts.calls_by_variant[call.candidate().variant->index];
    counts.inline_calls += call.task == nullptr ? 1 : 0;
}

void book_operands(Call& call) {
    for (const Claim& claim : call.claims) {
        Piece* piece = claim.piece;
        if (piece == nullptr) {
            continue;
        }
        if (claim.writes) {
            piece->note_change();
        }
        if (call.course.is_launched_here && claim.is_on_tray) {
            piece->residency.evicted_from(call.space);
        } else if (call.space == host_space) {
            piece->host_is_current = true;
            piece->device_may_hold_copy = piece->device_may_hold_copy && !claim.writes;
        } else {
            piece->host_is_current = piece->host_is_current && !claim.writes;
            piece->device_may_hold_copy = true;
        }
        // An inline call's downloads were counted as they were made.
        if (piece->block != nullptr && call.task != nullptr && (claim.is_uploaded || claim.is_downloaded)) {
            piece->block->count_crossing(claim.footprint.bytes());
        }
    }
}

void finish(Engine& engine, Call& call) {
    for (const Use& use : call.uses) {
        if (use.storage != nullptr) {
            --use.storage->unfinished;
            use.storage->unplaced -= call.course.placed ? 0 : 1;
            if (!use.storage->spoils.empty()) {
                use.storage->forget_settled_failures();
            }
        }
    }
    int& lone_tasks = call.component->lone_tasks;
    lone_tasks +=
        call.task != nullptr && call.sequence + 1 == Engine::next_sequence && lone_tasks < INT_MAX ? 1 : 0;
    if (call.terms.part) {
        note_part_finished(call);
    }
    call.course.finished = true;
    ++engine.calls_finished;
    if (call.terms.blocking) {
        monitor().notify();
    } else {
        engine.recycle(call);
    }
}

void tell(Engine& engine, const std::shared_ptr<Failure>& failure) {
    failure->tell(this_thread(), Engine::next_sequence);
    forget_settled(engine);
    throw Error(failure->message);
}

void tell_quietly(Engine& engine, Failure& failure) {
    if (failure.is_news(this_thread())) {
        failure.tell(this_thread(), Engine::next_sequence);
        forget_settled(engine);
    }
}

void tell_all(Engine& engine) {
    std::string text;
    std::size_t count = 0;
    for (const std::shared_ptr<Failure>& failure : engine.failures) {
        if (failure->is_news(this_thread())) {
            failure->tell(this_thread(), Engine::next_sequence);
            text = count++ == 0 ? failure->message : text;
        }
    }
    forget_settled(engine);
    if (count > 0) {
        throw Error(count == 1 ? text : fmt::format("{} (and {} more calls failed)", text, count - 1));
    }
}

}  // namespace tutti::runtime
