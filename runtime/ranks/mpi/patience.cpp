#include "ranks/mpi/patience.hpp"

#include <algorithm>

#include "support/doorbell.hpp"

namespace tutti::runtime {
namespace {

constexpr Seconds longest_spin = 50 * microsecond;
constexpr Seconds longest_nap = 500 * microsecond;
/// A message is late by at most this share of the wait for it.
constexpr double share_to_nap = 0.125;

std::atomic<int> rousers = 0;
std::atomic<Seconds> last_active = 0;

// Never destroyed: the thread may outlive main.
Doorbell& bell() {
    static auto* const only = new Doorbell;
    return *only;
}

}  // namespace

int test_patiently(MPI_Request* request, int* is_done, MPI_Status* status) {
    const int result = MPI_Test(request, is_done, status);
    // Only the wait for the next announcement asks for a status. Other requests have bytes to move.
    if (*is_done != 0 || status == MPI_STATUS_IGNORE) {
        last_active = now();
    } else if (const Seconds idle = now() - last_active; idle > longest_spin && rousers == 0) {
        bell().sleep_for(std::min(idle * share_to_nap, longest_nap));
    }
    return result;
}

Rousing::Rousing() {
    ++rousers;
    bell().ring();
}

Rousing::~Rousing() {
    last_active = now();
    --rousers;
}

}  // namespace tutti::runtime
