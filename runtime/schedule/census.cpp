#include "schedule/census.hpp"

#include <omp.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <iterator>

#include "schedule/team.hpp"
#include "target/team_size.hpp"

namespace tutti::runtime {
namespace {

/// In ascending order.
std::vector<pid_t> threads_of_process() {
    std::vector<pid_t> threads;
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator("/proc/self/task", absent)) {
        threads.push_back(std::atoi(entry.path().filename().c_str()));
    }
    std::ranges::sort(threads);
    return threads;
}

}  // namespace

Census::Census() : before_(threads_of_process()) {}

int Census::grown_team(int given) const {
    const std::vector<pid_t> after = threads_of_process();
    std::vector<pid_t> started;
    std::ranges::set_difference(after, before_, std::back_inserter(started));
    if (started.empty()) {
        return 0;
    }
    // Anyone may have started them. A region wide enough for the whole pool shows which are in it.
    const int at_most = std::max(given, omp_get_max_threads()) + static_cast<int>(started.size());
    std::atomic<int> width = 0;
    const ExactTeams exact;
#pragma omp parallel num_threads(at_most)
    {
        const int reached = std::ranges::binary_search(started, gettid()) ? omp_get_thread_num() + 1 : 0;
        for (int widest = width; !width.compare_exchange_weak(widest, std::max(widest, reached));) {
        }
    }
    note_team_width(at_most);
    shrink_team(given);
    return width;
}

}  // namespace tutti::runtime
