#include "call/launches.hpp"

#include "call/completion.hpp"
#include "call/engine.hpp"
#include "call/observation.hpp"
#include "observe/traffic.hpp"

namespace tutti::runtime {
namespace {

/// Beyond this, packing an operand takes longer than a task does.
constexpr std::size_t most_bytes_on_tray = std::size_t{512} << 10U;
constexpr std::size_t tray_alignment = 256;

/// A caller that need not wait gives up this much overlap at most, should it have had other work.
constexpr Seconds longest_voluntary_wait = 2 * millisecond;
/// Nobody counts what is left running as the device's queue, so there is little of it.
constexpr Seconds longest_left_running = 200 * microsecond;

// As measured on PCIe GPUs. They only have to tell a launch from a task, which takes several times as long.
constexpr Seconds time_to_launch = 2 * microsecond;
constexpr Seconds time_to_send_tray = 5 * microsecond;
constexpr double tray_bytes_per_second = 7e9;

/// Inputs come first and outputs last, so that each way takes one copy.
struct Tray {
    std::size_t outputs_begin = 0;
    std::size_t inputs_end = 0;
    std::size_t end = 0;
};

Tray lay_out_tray(Call& call) {
    Tray tray;
    const auto add = [&](bool reads, bool writes) {
        for (Claim& claim : call.claims) {
            if (claim.is_on_tray && claim.reads == reads && claim.writes == writes) {
                claim.offset = tray.end;
                tray.end += (claim.footprint.bytes() + tray_alignment - 1) / tray_alignment * tray_alignment;
            }
        }
        return tray.end;
    };
    tray.outputs_begin = add(true, false);
    tray.inputs_end = add(true, true);
    add(false, true);
    return tray;
}

void copy_between_host_and_tray(const Call& call, std::uintptr_t on_host, bool packs) {
    for (const Claim& claim : call.claims) {
        if (claim.is_on_tray && (packs ? claim.reads : claim.writes)) {
            const Footprint& footprint = claim.footprint;
            const Rows own = {footprint.begin, 0, footprint.pitch};
            const Rows packed = {on_host, claim.offset, footprint.row_bytes};
            lasting_host_space().copy_within(packs ? packed : own, packs ? own : packed,
                                             {footprint.row_bytes, footprint.rows});
            count_copy(packs, footprint.bytes());
        }
    }
}

/// A call's use of its operands' replicas. Nobody else allocates on a borrowed device, so they need be held
/// against eviction only if the variant itself asks for room.
class ReplicaUse {
public:
    ReplicaUse(Call& call, Space& space, Policy& policy)
        : call_(call), space_(space), policy_(policy), node_(space.facts().node) {
        for_each_claim([&](Claim& claim) {
            if (claim.writes) {
                make_only_valid_on_node(claim.piece->handle, node_);
            }
            claim.buffer = replica_on(claim.piece->handle, node_).buffer;
        });
        space.before_evicting = [this] {
            if (!std::exchange(is_holding_, true)) {
                policy_.begin_copies();
                for_each_claim([&](const Claim& claim) { hold_on_node(claim.piece->handle, node_, false); });
            }
        };
    }
    ~ReplicaUse() {
        space_.before_evicting = nullptr;
        if (is_holding_) {
            policy_.end_copies();
            for_each_claim([&](const Claim& claim) { let_go_on_node(claim.piece->handle, node_); });
        }
    }
    ReplicaUse(const ReplicaUse&) = delete;
    ReplicaUse& operator=(const ReplicaUse&) = delete;

    /// Whoever copies or frees a replica then waits for the ticket.
    void note_left_running(Ticket ticket) {
        for_each_claim([&](const Claim& claim) { replica_on(claim.piece->handle, node_).last_use = ticket; });
    }

private:
    template <class Visit>
    void for_each_claim(Visit visit) {
        for (Claim& claim : call_.claims) {
            if (!claim.is_on_tray) {
                visit(claim);
            }
        }
    }

    Call& call_;
    Space& space_;
    Policy& policy_;
    unsigned node_;
    bool is_holding_ = false;
};

void carry_tray(const Call& call, Space& space, CopyKind kind, Rows to, Rows from, std::size_t bytes) {
    if (bytes == 0) {
        return;
    }
    Moment start = call.course.record ? space.moment() : Moment();
    kind == CopyKind::upload ? space.send(to, from, {bytes, 1}) : space.receive(to, from, {bytes, 1});
    if (call.course.record) {
        observe_tray(call, kind, bytes, std::move(start));
    }
}

Outcome execute_and_wait(Call& call, Space& space) {
    const Tray tray = lay_out_tray(call);
    std::vector<Buffer> borrowed;
    Outcome outcome;
    try {
        const std::uintptr_t on_host = tray.end > 0 ? space.tray_on_host(tray.end) : 0;
        const std::uintptr_t on_device = tray.end > 0 ? space.scratch().lend(tray.end, borrowed) : 0;
        for (Claim& claim : call.claims) {
            claim.buffer = claim.is_on_tray ? on_device : claim.buffer;
        }
        copy_between_host_and_tray(call, on_host, true);
        carry_tray(call, space, CopyKind::upload, {on_device, 0, tray.end}, {on_host, 0, tray.end},
                   tray.inputs_end);
        outcome = execute(call, Ending::leave_running);
        if (!outcome.fault) {
            const std::size_t first = tray.outputs_begin;
            carry_tray(call, space, CopyKind::download, {on_host, first, tray.end},
                       {on_device, first, tray.end}, tray.end - first);
            space.finish();
            outcome.ticket = 0;
            copy_between_host_and_tray(call, on_host, false);
        }
    } catch (...) {
        outcome = failed_outcome(call);
    }
    space.scratch().take_back(borrowed);
    return outcome;
}

/// Without the lock. Nothing, if this thread cannot use the device just now.
std::optional<Outcome> execute_here(Call& call, Space& space, Policy& policy) {
    std::optional<Outcome> outcome;
    space.visit([&] {
        ReplicaUse use(call, space, policy);
        outcome = call.course.is_awaited_launch ? execute_and_wait(call, space)
                                                : execute(call, Ending::leave_running);
        if (outcome->ticket != 0) {
            use.note_left_running(outcome->ticket);
        }
    });
    return outcome;
}

/// What travels on the tray is written on the host, as far as StarPU knows.
void drop_device_copies_of_results(Lock& lock, Engine& engine, const Call& call) {
    std::vector<Homecoming> results;
    for (const Claim& claim : call.claims) {
        if (claim.is_on_tray && claim.piece != nullptr && !claim.piece->is_home(claim.writes)) {
            results.push_back({claim.piece, true, true});
        }
    }
    if (!results.empty()) {
        engine.coherence.bring_home(lock, results);
    }
}

}  // namespace

bool suits_tray(const Claim& claim) {
    if (claim.footprint.bytes() > most_bytes_on_tray || claim.storage == nullptr) {
        return claim.footprint.bytes() <= most_bytes_on_tray;
    }
    const Residency& residency = claim.piece->residency;
    return claim.piece->host_is_current &&
           (claim.writes ? residency.is_read_at_once() : residency.horizon(2) == 1);
}

bool suits_awaited_launch(const Call& call, const Candidate& candidate, Seconds run) {
    if (candidate.glue().is_async == 0 || call.terms.trial || call.terms.part) {
        return false;
    }
    bool has_resident = false;
    bool has_result = false;
    for (const Claim& claim : call.claims) {
        if (!claim.is_on_tray && claim.storage == nullptr) {
            return false;
        }
        has_resident = has_resident || !claim.is_on_tray;
        has_result = has_result || (claim.is_on_tray && claim.writes);
    }
    return has_resident && (call.terms.blocking || (has_result && run < longest_voluntary_wait));
}

Seconds cost_of_launch(const Call& call) {
    Luggage luggage;
    for (const Claim& claim : call.claims) {
        luggage.add(claim.is_on_tray ? claim.footprint.bytes() : 0, claim.reads, claim.writes);
    }
    return cost_of_launch(luggage);
}

Seconds cost_of_launch(const Luggage& tray) {
    return time_to_launch + (tray.bytes_up > 0 ? time_to_send_tray : 0) +
           (tray.bytes_down > 0 ? time_to_send_tray : 0) +
           static_cast<double>(tray.bytes_up + tray.bytes_down) / tray_bytes_per_second;
}

bool launch_here(Lock& lock, Engine& engine, Call& call) {
    const Candidate& candidate = call.candidate();
    Space& space = *candidate.place;
    DeviceQueue& device = engine.machine->policy->device(call.space);
    const bool is_awaited = call.course.is_awaited_launch;
    const bool may_follow = device.launches.more_allowed > 0 && candidate.glue().is_async != 0 &&
                            !call.terms.blocking && !call.terms.trial && !call.terms.part &&
                            call.predicted < longest_left_running;
    if (!(is_awaited || may_follow) || !candidate.is_warm ||
        !engine.machine->policy->can_borrow(call.space)) {
        return false;
    }
    for (Claim& claim : call.claims) {
        claim.is_on_tray = claim.is_on_tray && is_awaited;
        if (!claim.is_on_tray && !is_valid_on_node(claim.piece->handle, space.facts().node)) {
            return false;
        }
    }
    device.borrow(call.predicted);
    count_caller(call, 1);
    drop_device_copies_of_results(lock, engine, call);
    std::optional<Outcome> outcome;
    {
        const Unlocked unlocked(lock);
        outcome = execute_here(call, space, *engine.machine->policy);
    }
    call.course.is_launched_here = outcome.has_value();
    if (outcome && outcome->device_is_lost) {
        const bool may_be_earlier = device.launches.ticket != 0;
        break_runtime(outcome->fault.value_or("") +
                      (may_be_earlier ? ", perhaps in a call just before it" : ""));
        monitor().check_unbroken();
    }
    device.give_back();
    count_caller(call, -1);
    if (!outcome) {
        monitor().notify();
        return false;
    }
    device.launches.add(outcome->ticket, is_awaited, call.interface(), candidate.glue());
    book_outcome(engine, call, &*outcome);
    book_operands(call);
    finish(engine, call);
    return true;
}

}  // namespace tutti::runtime
