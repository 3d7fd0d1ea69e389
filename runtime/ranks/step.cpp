#include "ranks/step.hpp"

#include <fmt/core.h>

#include <utility>

#include "call/containers.hpp"
#include "call/cuda_pointers.hpp"
#include "call/lifecycle.hpp"
#include "ranks/accord.hpp"
#include "ranks/courier.hpp"
#include "support/hash.hpp"
#include "support/imports.hpp"
#include "target/frame.hpp"

namespace tutti::runtime {
namespace {

constexpr const char* ended_during_step =
    "the program ends while another of its threads is in a collective step";

// Plain values, so that they still work while static objects are being destroyed. `turns` guards the rest.
std::mutex turns;
Accord* accord = nullptr;
Courier* courier = nullptr;
/// Of all steps so far. Messages are tagged with it, so ranks that disagree never get each other's data.
std::uint64_t history = 0;
bool has_left = false;

void start_accord(const Membership& member) {
    if (accord == nullptr) {
        member.wire->connect();
        accord = new Accord(member);
    }
}

void start_courier(Wire& wire) {
    Visit visit;
    if (!visit.engine->machine->has_workers()) {
        throw Error("nothing collective can be done once the program has begun to exit");
    }
    {
        const Unlocked unlocked(visit.lock);
        redirect_imports(
            Callees::foreign, [](std::string_view name) { return name == "MPI_Test"; },
            [&](std::string_view file, const char* /*name*/) {
                return file.find("libstarpumpi") != file.npos ? wire.patient_test() : nullptr;
            });
        wire.open();
    }
    courier = new Courier(*visit.engine, wire);
}

void finish_transfers(Seconds limit) {
    try {
        Visit visit(Visit::Start::never);
        if (!monitor().wait(visit.lock, [] { return courier->is_idle(); }, limit)) {
            end_job("the program ends without MPI_Finalize, and before other ranks have come as far");
        }
        // A call that fails must still be able to end the job.
        wait_for_calls(visit.lock, *visit.engine);
        courier->stop(visit.lock);
    } catch (const Error& fault) {
        end_job(fault.what());
    }
    delete std::exchange(courier, nullptr);
}

/// Once ranks have met, no message is under way, and none is sent until StarPU-MPI has been started again.
void wind_up(Wire& wire, std::string_view deed) {
    const bool is_open = courier != nullptr;
    accord->record(deed, 0);
    if (is_open) {
        finish_transfers(endless);
    }
    accord->settle();
    wire.meet();
    if (is_open) {
        wire.close();
    }
}

/// In order, and none longer than a message.
std::vector<Footprint> in_chunks(const Footprint& all) {
    constexpr std::size_t most = Courier::most_message_bytes;
    std::vector<Footprint> chunks;
    const std::size_t rows_at_once = std::max<std::size_t>(most / std::max<std::size_t>(all.row_bytes, 1), 1);
    for (std::size_t row = 0; row < all.rows; row += rows_at_once) {
        for (std::size_t offset = 0; offset < all.row_bytes; offset += most) {
            chunks.push_back(Footprint::of_rows(reinterpret_cast<void*>(all.begin + row * all.pitch + offset),
                                                std::min(most, all.row_bytes - offset),
                                                std::min(rows_at_once, all.rows - row), all.pitch));
        }
    }
    return chunks;
}

}  // namespace

Step::Step() {
    if (Frame::current() != nullptr) {
        throw Error("a variant runs on one rank, so it cannot do what is collective; do that in its caller");
    }
    const Membership& member = membership();
    // In a child, a thread that no longer exists may have the turn.
    const bool is_child = member.ranks > 1 && membership_so_far() == nullptr;
    if (!is_child) {
        turn_ = std::unique_lock(turns);
    }
    if (member.ranks == 1) {
        return;
    }
    if (is_child || has_left) {
        throw Error(
            "nothing collective can be done once the program or its MPI has ended, or in the child of a "
            "fork");
    }
    if (!member.allows_threads) {
        throw Error(
            "Tutti moves data between ranks on threads of its own; start MPI with MPI_Init_thread and "
            "MPI_THREAD_MULTIPLE");
    }
    start_accord(member);
    accord->keep_pace();
    if (courier == nullptr) {
        start_courier(*member.wire);
    }
    // A rank that runs no calls frees these nowhere else.
    Visit visit(Visit::Start::never);
    free_orphans(visit.lock, *visit.engine);
}

void Step::check_views(const Storage& storage, const Footprint& footprint, bool writing) {
    check_not_handed_out(storage, true);
    if (storage.is_exposed(footprint, writing)) {
        throw Error(
            "a container that has a home is used while a view from read() or write() is alive; end the view "
            "first");
    }
}

void Step::note(std::uint64_t number) {
    details_ = mix(details_ + 1, number);
}

void Step::note(Storage& storage, const Footprint& footprint) {
    storage.granted = detail::HostAccess::none;
    const std::size_t offset = footprint.bytes() > 0 ? footprint.begin - storage.whole().begin : 0;
    for (const std::uint64_t number : {storage.homes->name, offset, footprint.row_bytes, footprint.rows,
                                       footprint.rows > 1 ? footprint.pitch : 0}) {
        note(number);
    }
}

std::uint64_t Step::agree(std::string_view deed) {
    note(stable_hash(deed));
    if (accord != nullptr) {
        accord->record(deed, details_);
    }
    return name_ = history = mix(history + 1, details_);
}

void Step::send(Lock& lock, Storage* storage, const Footprint& footprint, int from, int to) const {
    const int rank = membership().rank;
    if (rank != from && rank != to) {
        return;
    }
    try {
        std::uint64_t tag = mix(mix(name_, parcels_), 0);
        for (const Footprint& chunk : in_chunks(footprint)) {
            tag = mix(tag, 1);
            courier->add(lock, {storage, chunk, rank == to ? from : to, rank == to,
                                static_cast<std::int64_t>(tag >> 1U)});
        }
    } catch (const std::exception& fault) {
        end_job(fault.what());
    }
}

void Step::copy_to(Lock& lock, Storage& storage, const Footprint& footprint, int rank, bool is_fetch) {
    Directory& directory = storage.homes->directory;
    const auto is_lacking = [&](const Directory::State& state) { return !state.is_held_by(rank); };
    for (const Directory::Parcel& parcel : directory.parcels(footprint, is_lacking)) {
        ++parcels_;
        send(lock, &storage, parcel.footprint, parcel.home, rank);
    }
    directory.add_copy(footprint, rank, is_fetch);
}

void Step::broadcast(Lock& lock, const Footprint& footprint, int from) {
    const int ranks = membership().ranks;
    const int place = (membership().rank - from + ranks) % ranks;
    ++parcels_;
    // Each round doubles the ranks that have it.
    for (int reach = 1; reach < ranks; reach *= 2) {
        const int sender = place < reach ? place : place - reach;
        if (sender < reach && sender + reach < ranks) {
            send(lock, nullptr, footprint, (from + sender) % ranks, (from + sender + reach) % ranks);
            courier->wait_for_copies(lock);
        }
    }
}

void check_rank(int rank) {
    if (const int ranks = membership().ranks; rank < 0 || rank >= ranks) {
        throw Error(fmt::format("there is no rank {}: this job has {}, counted from 0", rank, ranks));
    }
}

void stop_transfers() {
    if (const Membership* member = membership_so_far()) {
        const std::lock_guard turn(turns);
        if (courier != nullptr) {
            wind_up(*member->wire, "calls tutti::shutdown()");
        }
    }
}

void leave_job() {
    const Membership& member = membership();
    const std::unique_lock turn(turns, std::try_to_lock);
    if (!turn) {
        return end_job_unless_alone(ended_during_step);
    }
    if (std::exchange(has_left, true)) {
        return;
    }
    // A rank that has taken no step must own up to that. Under the program's own MPI it has no way to.
    if (member.ranks > 1 && (accord != nullptr || (member.has_started_mpi && member.allows_threads))) {
        start_accord(member);
        wind_up(*member.wire, "has come to the program's end");
        delete std::exchange(accord, nullptr);
        member.wire->disconnect();
    }
    if (member.has_started_mpi) {
        member.wire->finish();
    }
}

void leave_job_at_exit() {
    const Membership* member = membership_so_far();
    if (member == nullptr) {
        return;
    }
    if (const Frame* frame = Frame::current()) {
        return end_job_unless_alone(fmt::format("variant '{}' ends the program", frame->variant.name));
    }
    if (member->has_started_mpi) {
        return leave_job();
    }
    // A static object may yet end the program's MPI. Or this is an error, and other ranks are waiting inside
    // that MPI, and would never come to meet this one.
    constexpr Seconds patience = 30;
    if (const std::unique_lock turn(turns, std::try_to_lock); !turn) {
        end_job_unless_alone(ended_during_step);
    } else if (courier != nullptr) {
        // StarPU-MPI is left idle, since closing version 1.3 waits for the other ranks.
        finish_transfers(patience);
    }
}

}  // namespace tutti::runtime
