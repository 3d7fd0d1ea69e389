#include "call/teams.hpp"

#include <fmt/core.h>
#include <omp.h>

#include "support/notice.hpp"

namespace tutti::runtime {
namespace {

const int default_thread_count = omp_get_max_threads();

}  // namespace

int own_thread_count() {
    const int count = omp_get_max_threads();
    return count != default_thread_count ? count : 0;
}

TeamWish team_wish(const Call& call, const Candidate& candidate) {
    const Cores::Supply& supply = monitor().cores.supply();
    if (call.terms.in_parallel_region || candidate.space != host_space) {
        return {};
    }
    // When that is found out depends on timing.
    if (const int own = candidate.variant->own_threads; own > 0 && supply.steady_team == 0) {
        return {std::min(own, supply.host), true};
    }
    if (!candidate.wants_team()) {
        return {};
    }
    const int largest = call.terms.own_thread_count > 0 ? call.terms.own_thread_count : supply.largest_team;
    if (supply.steady_team > 0) {
        return {std::min(largest, supply.steady_team), true};
    }
    // A team that changed its width between the steps of a split call would end and start threads each time.
    return {std::min(largest, call.terms.part ? monitor().cores.beside(supply.devices) : supply.host), false};
}

bool wants_census(Candidate& candidate) {
    // The count may depend on the arguments, so a threaded variant is looked at again, ever more rarely.
    const std::uint64_t run = ++candidate.runs;
    return candidate.space == host_space &&
           (run == 1 ||
            (candidate.wants_team() && std::has_single_bit(run) && std::countr_zero(run) % 4 == 0));
}

bool book_own_threads(const Call& call, int threads) {
    Variant& variant = *call.candidate().variant;
    const int cores = monitor().cores.supply().host;
    if (variant.own_threads == 0) {
        notice(fmt::format(
            "variant '{}' runs {} threads of its own choosing, where it was given {} of {} cores, so "
            "it will wait for {}; use tutti_num_threads()",
            variant.glue->name, threads, call.threads, cores, threads < cores ? "as many" : "all"));
        call.component->registration.shortcuts.forget_all();
    }
    variant.own_threads = std::max(variant.own_threads, threads);
    return call.threads >= std::min(threads, cores);
}

}  // namespace tutti::runtime
