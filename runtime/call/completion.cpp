#include "call/completion.hpp"

#include <fmt/core.h>

#include "call/engine.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

void learn(Call& call, const Outcome& outcome) {
    Component& component = *call.component;
    const Warmth warmth = call.candidate().is_warm ? Warmth::warm : Warmth::cold;
    if (outcome.prepare) {
        component.record(call.course.candidate, Activity::prepare, call.threads, call.context,
                         *outcome.prepare, warmth);
    }
    if (!outcome.run) {
        component.exploration.worked(call.predicted);
        return;
    }
    component.record(call.course.candidate, Activity::run, call.threads, call.context, *outcome.run, warmth);
    if (!call.course.exploring) {
        component.exploration.worked(*outcome.run);
    } else if (const Seconds lost = std::max(0.0, call.course.exploration_base + *outcome.run);
               warmth == Warmth::warm || lost < call.course.exploration_price) {
        // A cold run tells little. Charged in full, it would leave no room for the warm one that it calls
        // for.
        component.exploration.spent(lost - call.course.exploration_price);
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
    if (engine.settings.learn) {
        learn(call, *outcome);
    }
    if (call.terms.trial != nullptr) {
        call.terms.trial->seconds = outcome->run.value_or(0);
    }
    call.candidate().is_warm = true;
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
        piece->version += claim.writes ? 1 : 0;
        if (call.space == host_space) {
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
