// Something that every rank does, in the same order: a call, a fetch, a broadcast, or the program's end.
#pragma once

#include <mutex>
#include <string_view>

#include "data/storage.hpp"
#include "support/lock.hpp"

namespace tutti::runtime {

/// Make one without the monitor's lock. First refuse what must be refused, then agree(), then act: so a step
/// that throws on every rank has changed nothing, and one that throws on some is found out.
class Step {
public:
    Step();

    /// Throws if a live view would go stale, or could change what is being sent.
    static void check_views(const Storage& storage, const Footprint& footprint, bool writing);

    /// These say what the step is about, before agree().
    void note(std::uint64_t number);
    void note(Storage& storage, const Footprint& footprint);

    /// `deed` completes "rank 1 ...". The result names this step, on every rank.
    std::uint64_t agree(std::string_view deed);

    /// Starts to send `rank` whatever it lacks of the footprint.
    void copy_to(Lock& lock, Storage& storage, const Footprint& footprint, int rank, bool is_fetch);

    /// Waits until this rank has what `from` has there. No call or container may be using that memory.
    void broadcast(Lock& lock, const Footprint& footprint, int from);

private:
    /// Every rank makes every one of these calls that concerns it.
    void send(Lock& lock, Storage* storage, const Footprint& footprint, int from, int to) const;

    std::unique_lock<std::mutex> turn_;
    std::uint64_t details_ = 0;
    std::uint64_t name_ = 0;
    std::uint64_t parcels_ = 0;
};

/// Throws a tutti::Error unless the job has such a rank.
void check_rank(int rank);

/// Before the runtime stops. It is collective, once any step has been taken since the runtime started.
void stop_transfers();

/// The last step. It ends MPI if Tutti has started it.
void leave_job();
void leave_job_at_exit();

}  // namespace tutti::runtime
