#include "call/observation.hpp"

#include <starpu.h>

#include "call/engine.hpp"
#include "call/reasons.hpp"
#include "observe/lineage.hpp"

namespace tutti::runtime {
namespace {

Lane lane_of_this_thread() {
    static std::atomic<unsigned> callers = 0;
    static thread_local unsigned number = 0;
    if (const int worker = starpu_worker_get_id(); worker >= 0) {
        return {Lane::worker, static_cast<unsigned>(worker)};
    }
    number = number != 0 ? number : ++callers;
    return {Lane::caller, number};
}

void find_dependencies(const Call& call, CallRecord& record) {
    for (const Use& use : call.uses) {
        if (use.storage != nullptr && use.storage->lineage) {
            use.storage->lineage->find_earlier(use.footprint, use.writes, record.follows);
        }
    }
    for (const Use& use : call.uses) {
        if (use.storage != nullptr) {
            std::shared_ptr<Lineage>& lineage = use.storage->lineage;
            lineage = lineage ? lineage : std::make_shared<Lineage>();
            lineage->note(use.footprint, use.writes, record.footing);
        }
    }
}

CopyPurpose purpose_of(const Call& call, const Claim& claim) {
    const auto index = static_cast<std::size_t>(&claim - call.claims.data());
    const auto use = std::ranges::find(call.uses, index, &Use::claim);
    return {call.course.record, call.interface().parameters[use->parameter].name,
            claim.storage != nullptr && !claim.storage->is_borrowed};
}

void expect_copies(Observer& observer, const Call& call) {
    for (const Claim& claim : call.claims) {
        const std::uintptr_t address =
            (claim.piece != nullptr ? claim.piece->footprint : claim.footprint).begin;
        const bool goes_back = claim.writes && call.space != host_space &&
                               (claim.storage == nullptr || claim.storage->is_borrowed);
        if (claim.is_uploaded) {
            observer.expect_copy(address, CopyKind::upload, purpose_of(call, claim));
        }
        if (claim.is_downloaded || goes_back) {
            observer.expect_copy(address, CopyKind::download, purpose_of(call, claim));
        }
    }
}

std::shared_ptr<CallRecord> new_record(const Call& call) {
    auto record = std::make_shared<CallRecord>();
    record->id = call.sequence;
    record->interface = call.component->title.c_str();
    record->context_names = call.component->predictor.layout.names();
    record->context = call.context.values;
    record->context.resize(record->context_names.size());
    record->made_at = now();
    record->is_part = call.terms.part != nullptr;
    return record;
}

}  // namespace

void begin_observing(Engine& engine, Call& call) {
    CallRecord& record = *(call.course.record = new_record(call));
    if (engine.observer->traces()) {
        record.footing = std::make_shared<Footing>();
        find_dependencies(call, record);
    }
}

void observe_placing(Engine& engine, Call& call, const Choice& choice) {
    const Offer& offer = engine.offers[choice.offer];
    const Candidate& candidate = call.candidate();
    CallRecord& record = *call.course.record;
    record.ground = ground_of(engine, call, choice);
    record.variant = candidate.glue().name;
    record.device = offer.space != host_space ? &candidate.place->facts() : nullptr;
    record.predicted = offer.run.seconds;
    record.is_cold = !candidate.is_warm;
    explain_choice(engine, call, choice);
    expect_copies(*engine.observer, call);
}

/// A nested call is timed as its outer variant sees it.
Moment ObservedRun::moment() const {
    const Candidate& candidate = call_.candidate();
    return candidate.glue().is_async != 0 && !call_.course.record->is_nested ? candidate.place->moment()
                                                                             : Moment{now()};
}

void ObservedRun::note_prepared(Seconds took) const {
    const Seconds end = now();
    call_.course.record->prepare = Span{end - took, end};
}

void ObservedRun::start() {
    start_ = moment();
}

void ObservedRun::stop() {
    end_ = moment();
}

void ObservedRun::report(const std::optional<std::string>& fault) {
    // It may have failed before it started.
    Moment start = start_ ? std::move(*start_) : moment();
    Moment end = end_ ? std::move(*end_) : moment();
    CallRecord& record = *call_.course.record;
    record.threads = call_.threads;
    record.fault = fault;
    const Lane lane = record.device != nullptr && !record.is_nested ? Lane{Lane::kernels, record.device->node}
                                                                    : lane_of_this_thread();
    Observer::current->add(call_.course.record, lane, std::move(start), std::move(end));
}

ObservedSplit::ObservedSplit(Engine& engine, const Call& call, const SplitPlan& plan) : blocks_(plan.blocks) {
    if (engine.observer && engine.observer->explanations() != nullptr && !call.terms.trial) {
        record_ = new_record(call);
        explain_split(engine, call, plan, *record_);
    }
}

ObservedSplit::~ObservedSplit() {
    if (!record_) {
        return;
    }
    if (std::uncaught_exceptions() > exceptions_) {
        record_->fault = "a part has failed";
    } else if (blocks_) {
        record_->run = Span{record_->made_at, now()};
    }
    Observer::current->let_go(*record_);
}

void observe_tray(const Call& call, CopyKind kind, std::size_t bytes, Moment start) {
    Space& space = *call.candidate().place;
    Moment end = space.moment();
    const Claim& largest = *std::ranges::max_element(call.claims, {}, [&](const Claim& claim) {
        return claim.is_on_tray && (kind == CopyKind::upload ? claim.reads : claim.writes)
                   ? claim.footprint.bytes()
                   : 0;
    });
    Observer::current->add({kind, &space.facts(), bytes, purpose_of(call, largest)}, 0, std::move(start),
                           std::move(end));
}

}  // namespace tutti::runtime
