#include "observe/observer.hpp"

#include <utility>

#include "observe/trace.hpp"

namespace tutti::runtime {
namespace {

/// More than a device can have unfinished. Beyond it, whoever adds a record waits for the oldest.
constexpr std::size_t most_queued = 16384;
constexpr unsigned rows_for_copies = 3;

}  // namespace

Observer::Observer(const Settings& settings) {
    const std::string rank = settings.world_rank ? std::to_string(*settings.world_rank) : "";
    if (!settings.trace.empty()) {
        trace_ = std::make_unique<Trace>(settings.world_rank > 0 ? tagged(settings.trace, "rank" + rank)
                                                                 : settings.trace);
    }
    if (settings.explain) {
        explanations_.emplace(rank.empty() ? "tutti: " : "tutti: rank " + rank + ": ");
    }
    current = this;
}

Observer::~Observer() {
    current = nullptr;
}

void Observer::expect_copy(std::uintptr_t address, CopyKind kind, CopyPurpose purpose) {
    const std::lock_guard guard(mutex_);
    purpose.call->awaited_copies.push_back(address);
    expected_[{address, kind}] = std::move(purpose);
}

void Observer::add(CopyRecord copy, std::uintptr_t address, Moment start, Moment end) {
    const std::lock_guard guard(mutex_);
    if (auto expected = expected_.extract({address, copy.kind}); expected && !copy.purpose.call) {
        copy.purpose = std::move(expected.mapped());
    }
    if (copy.purpose.call) {
        ++copy.purpose.call->loose_ends;
    }
    const Lane lane = {copy.kind == CopyKind::download ? Lane::downloads : Lane::uploads, copy.device->node};
    take({std::move(copy), lane, std::move(start), std::move(end)}, true);
}

void Observer::add(std::shared_ptr<CallRecord> call, Lane lane, Moment start, Moment end) {
    const std::lock_guard guard(mutex_);
    ++call->loose_ends;
    const auto is_queued = [](const auto& earlier) { return earlier->state == Footing::queued; };
    // The host's calls do not wait behind a long kernel, unless their arrows need its time.
    const bool must_queue = lane.is_a_devices() || std::ranges::any_of(call->follows, is_queued);
    if (call->footing) {
        call->footing->state = Footing::queued;
    }
    take({std::move(call), lane, std::move(start), std::move(end)}, must_queue);
}

void Observer::take(Entry entry, bool must_queue) {
    if (has_ended_) {
        return;
    }
    if (must_queue) {
        queue_.push_back(std::move(entry));
    } else {
        book(entry);
    }
    book_what_has_ended(most_queued);
}

void Observer::book_what_has_ended(std::size_t most_to_leave) {
    while (!queue_.empty() && (queue_.size() > most_to_leave || queue_.front().end.has_come())) {
        book(queue_.front());
        queue_.pop_front();
    }
}

/// Slices of one lane must not overlap. A variant may begin by waiting for the kernels before it, and a
/// device's clock is a few microseconds off; but copies do run side by side, and then get a further row.
Span Observer::fit(Lane& lane, Span span) {
    if (!lane.is_a_devices()) {
        return span;
    }
    while (lane.kind != Lane::kernels && lane.row + 1 < rows_for_copies && busy_until_[lane] > span.start) {
        ++lane.row;
    }
    Seconds& busy_until = busy_until_[lane];
    span.start = std::max(span.start, busy_until);
    busy_until = span.end = std::max(span.end, span.start);
    return span;
}

void Observer::book(Entry& entry) {
    const Span measured = {entry.start.time(), entry.end.time()};
    if (const CopyRecord* copy = std::get_if<CopyRecord>(&entry.record)) {
        const Span span = fit(entry.lane, measured);
        if (trace_) {
            trace_->add(*copy, entry.lane, span);
        }
        const CopyTally tally = {1, copy->bytes, span.length()};
        if (CallRecord* call = copy->purpose.call.get()) {
            call->copies.add(tally);
            tie_up(*call);
        } else if (explanations_) {
            explanations_->add_copy_for_no_call(tally);
        }
        return;
    }
    CallRecord& call = *std::get<std::shared_ptr<CallRecord>>(entry.record);
    if (call.prepare) {
        call.prepare = fit(entry.lane, *call.prepare);
    }
    const Span span = call.run.emplace(fit(entry.lane, measured));
    if (trace_) {
        trace_->add(call, entry.lane, span);
        *call.footing = {Footing::booked, entry.lane, span.start};
    }
    tie_up(call);
}

void Observer::tie_up(CallRecord& call) {
    if (--call.loose_ends == 0 && explanations_ && !has_ended_) {
        explanations_->conclude(call);
    }
}

void Observer::let_go(CallRecord& call) {
    const std::lock_guard guard(mutex_);
    for (const std::uintptr_t address : call.awaited_copies) {
        for (const CopyKind kind : {CopyKind::upload, CopyKind::download}) {
            if (const auto found = expected_.find({address, kind});
                found != expected_.end() && found->second.call.get() == &call) {
                expected_.erase(found);
            }
        }
    }
    book_what_has_ended(most_queued);
    tie_up(call);
}

void Observer::end(const std::vector<CallRecord*>& unfinished, const std::optional<std::string>& fault) {
    const std::lock_guard guard(mutex_);
    for (CallRecord* call : unfinished) {
        call->lost_to = call->device != nullptr ? fault : std::nullopt;
        tie_up(*call);
    }
    book_what_has_ended(0);
    if (std::exchange(has_ended_, true)) {
        return;
    }
    if (trace_) {
        trace_->end();
    }
    if (explanations_) {
        explanations_->sum_up();
    }
}

}  // namespace tutti::runtime
