#include "ranks/courier.hpp"

#include "observe/traffic.hpp"
#include "ranks/job.hpp"
#include "target/space.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t most_transfers = 128;
constexpr std::size_t most_bytes_under_way = std::size_t{128} << 20U;

void copy_rows(const Footprint& footprint, std::byte* message, bool unpack) {
    const Rows own = {footprint.begin, 0, footprint.pitch};
    const Rows packed = {reinterpret_cast<std::uintptr_t>(message), 0, footprint.row_bytes};
    lasting_host_space().copy_within(unpack ? own : packed, unpack ? packed : own,
                                     {footprint.row_bytes, footprint.rows});
}

}  // namespace

Courier::Courier(Engine& engine, Wire& wire) : engine_(engine), wire_(wire), thread_([this] { serve(); }) {}

void Courier::add(Lock& lock, const Order& order) {
    monitor().wait(lock, [&] { return transfers_.size() < most_transfers && bytes_ < most_bytes_under_way; });
    Transfer& transfer = transfers_.emplace_back(Transfer{order});
    bytes_ += order.footprint.bytes();
    (order.is_incoming ? received_from_ranks : sent_to_ranks).bytes += order.footprint.bytes();
    if (Storage* storage = order.storage) {
        std::list<Transit>& transits = storage->homes->transits;
        transfer.transit =
            transits.insert(transits.end(), {order.footprint, order.is_incoming, Engine::next_sequence});
        const auto conflicts = [&](const Use& use) {
            return use.storage == storage && transfer.transit->conflicts_with(use.footprint, use.writes);
        };
        for (const Call& call : engine_.calls) {
            if (std::ranges::any_of(call.uses, conflicts)) {
                transfer.earlier.push_back({&call, call.sequence});
            }
        }
        engine_.storages.insert(storage);
        ++storage->unfinished;
        ++transit_count;
        if (order.is_incoming) {
            storage->note_write();
        }
    }
    // What is ready leaves at once, ahead of the calls that this thread goes on to make.
    if (order.is_incoming) {
        post(lock, transfer);
    } else if (can_be_copied(transfer)) {
        copy(lock, transfer);
    }
}

bool Courier::can_be_copied(Transfer& transfer) {
    if (transfer.is_copied || (transfer.is_incoming && !transfer.has_crossed)) {
        return false;
    }
    // A call that has finished is blank, or has been reused.
    for (auto& earlier = transfer.earlier; !earlier.empty(); earlier.pop_back()) {
        const Call& call = *earlier.back().call;
        if (call.sequence == earlier.back().sequence && !call.uses.empty() && !call.course.finished) {
            return false;
        }
    }
    const auto conflicts = [&](const Transit& other) {
        return other.conflicts_with(transfer.footprint, transfer.is_incoming);
    };
    Storage* storage = transfer.storage;
    return storage == nullptr ||
           (std::none_of(storage->homes->transits.begin(), transfer.transit, conflicts) &&
            !storage->is_blocked(transfer.footprint, transfer.is_incoming));
}

void Courier::copy(Lock& lock, Transfer& transfer) {
    transfer.is_in_hand = true;
    Storage* storage = transfer.storage;
    // A piece may be larger than the footprint, so calls on other bytes must keep off it too.
    std::list<CallerClaim> claims;
    if (storage != nullptr) {
        engine_.coherence.acquire(lock, *storage, transfer.footprint,
                                  transfer.is_incoming ? Intent::replace : Intent::read);
        storage->pieces.for_each(transfer.footprint,
                                 [&](Piece& piece) { claims.emplace_back(piece, transfer.is_incoming); });
    }
    {
        const Unlocked unlocked(lock);
        if (!transfer.is_incoming) {
            transfer.buffer = std::make_unique_for_overwrite<std::byte[]>(transfer.footprint.bytes());
        }
        copy_rows(transfer.footprint, transfer.buffer.get(), transfer.is_incoming);
    }
    claims.clear();
    transfer.is_copied = true;
    if (storage != nullptr) {
        storage->homes->transits.erase(transfer.transit);
        --storage->unfinished;
        --transit_count;
    }
    if (!transfer.is_incoming) {
        post(lock, transfer);
    }
    transfer.is_in_hand = false;
    monitor().notify();
}

void Courier::post(Lock& lock, Transfer& transfer) {
    transfer.is_in_hand = true;
    const auto crossed = [](void* context) {
        const Lock relocked(monitor().mutex);
        static_cast<Transfer*>(context)->has_crossed = true;
        monitor().notify();
    };
    {
        const Unlocked unlocked(lock);
        const std::size_t bytes = transfer.footprint.bytes();
        if (transfer.is_incoming) {
            transfer.buffer = std::make_unique_for_overwrite<std::byte[]>(bytes);
        }
        transfer.posted = wire_.post({{transfer.buffer.get(), bytes},
                                      transfer.peer,
                                      transfer.is_incoming,
                                      transfer.tag,
                                      crossed,
                                      &transfer});
    }
    transfer.is_in_hand = false;
    monitor().notify();
}

void Courier::serve() {
    Lock lock(monitor().mutex);
    auto next = transfers_.end();
    const auto has_work = [&] {
        next = std::ranges::find_if(transfers_, [](Transfer& one) {
            return !one.is_in_hand && ((one.is_copied && one.has_crossed) || can_be_copied(one));
        });
        return next != transfers_.end() || is_stopping_;
    };
    try {
        while (monitor().wait(lock, has_work) && !is_stopping_) {
            Transfer& transfer = *next;
            if (!transfer.is_copied) {
                copy(lock, transfer);
                continue;
            }
            {
                const Unlocked unlocked(lock);
                wire_.forget(transfer.posted);
                transfer.buffer.reset();
            }
            bytes_ -= transfer.footprint.bytes();
            transfers_.erase(next);
            monitor().notify();
        }
    } catch (const std::exception& fault) {
        end_job(fault.what());
    }
}

void Courier::wait_for_copies(Lock& lock) {
    monitor().wait(lock, [&] {
        return std::ranges::all_of(
            transfers_, [](const Transfer& one) { return one.storage != nullptr || one.is_copied; });
    });
}

void Courier::stop(Lock& lock) {
    is_stopping_ = true;
    monitor().notify();
    const Unlocked unlocked(lock);
    thread_.join();
}

}  // namespace tutti::runtime
