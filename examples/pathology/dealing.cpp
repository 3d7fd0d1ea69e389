#include "dealing.hpp"

#include <algorithm>

#ifdef PATHOLOGY_WITH_MPI
#include <mpi.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <future>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "hands.hpp"
#endif

namespace pathology {

void work_alone(long tiles, int window, const TileWork& work) {
    for (long started = 0, finished = 0; finished < tiles; ++finished) {
        while (started < std::min(tiles, finished + window)) {
            work.start(started++);
        }
        work.collect(finished, work.finish(finished));
    }
}

#ifdef PATHOLOGY_WITH_MPI

// A rank's own thread waits for its tiles, so a second one makes the MPI calls and no rank waits for
// another's work. That thread sleeps between looks, where a blocking call would take a core from the tiles.
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds between_looks{1};
/// A look on each side, and the time for two threads to get a busy core.
constexpr std::chrono::milliseconds longest_answer{5};
constexpr long no_more_tiles = -1;
/// Results that come early wait on rank 0, for up to this many windows a rank.
constexpr long most_windows_ahead = 4;

/// Between a rank's two threads.
template <class Item>
class Channel {
public:
    void put(Item item) {
        const std::lock_guard lock(mutex_);
        items_.push_back(std::move(item));
        changed_.notify_one();
    }

    std::optional<Item> take(std::chrono::milliseconds patience) {
        std::unique_lock lock(mutex_);
        if (!changed_.wait_for(lock, patience, [this] { return !items_.empty(); })) {
            return std::nullopt;
        }
        Item item = std::move(items_.front());
        items_.pop_front();
        return item;
    }

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<Item> items_;
};

struct Desk {
    Channel<long> tiles;
    Channel<Message> results;
    std::atomic<bool> is_closed = false;  ///< one of the threads has ended
};

/// The first that has come from that source, if any.
std::optional<MPI_Status> waiting_message(int source) {
    int is_there = 0;
    MPI_Status status;
    MPI_Iprobe(source, 0, MPI_COMM_WORLD, &is_there, &status);
    return is_there != 0 ? std::optional(status) : std::nullopt;
}

void serve_as_dealer(long tiles, int window, int ranks, Desk& desk, const TileWork& work) {
    const auto seconds = [start = Clock::now()] {
        return std::chrono::duration<double>(Clock::now() - start).count();
    };
    Hands hands(tiles, window, ranks);
    std::set<long> on_their_way;
    std::map<long, Message> early;
    const auto book = [&](int rank, Message result) {
        const long tile = hands.take_back(rank, seconds());
        on_their_way.erase(tile);
        early.emplace(tile, std::move(result));
    };
    for (long collected = 0; collected < tiles;) {
        while (hands.dealt() < collected + most_windows_ahead * window * ranks) {
            const std::optional<int> rank = hands.deal(seconds());
            if (!rank) {
                break;
            }
            const long& tile = *on_their_way.insert(hands.dealt() - 1).first;
            if (*rank == 0) {
                desk.tiles.put(tile);
            } else {
                // That rank may be sending to us. The number stays in the set until its result has come.
                MPI_Request request = MPI_REQUEST_NULL;
                MPI_Isend(&tile, 1, MPI_LONG, *rank, 0, MPI_COMM_WORLD, &request);
                MPI_Request_free(&request);
            }
        }
        if (std::optional<Message> result = desk.results.take(between_looks)) {
            book(0, std::move(*result));
        } else if (desk.is_closed) {
            return;
        }
        while (const std::optional<MPI_Status> status = waiting_message(MPI_ANY_SOURCE)) {
            int bytes = 0;
            MPI_Get_count(&*status, MPI_BYTE, &bytes);
            Message result(bytes);
            MPI_Recv(result.data(), bytes, MPI_BYTE, status->MPI_SOURCE, 0, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
            book(status->MPI_SOURCE, std::move(result));
        }
        for (; early.contains(collected); ++collected) {
            work.collect(collected, early.extract(collected).mapped());
        }
    }
    for (int rank = 1; rank < ranks; ++rank) {
        MPI_Send(&no_more_tiles, 1, MPI_LONG, rank, 0, MPI_COMM_WORLD);
    }
}

void serve_as_player(Desk& desk) {
    while (!desk.is_closed) {
        while (waiting_message(0)) {
            long tile = 0;
            MPI_Recv(&tile, 1, MPI_LONG, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            if (tile == no_more_tiles) {
                return;
            }
            desk.tiles.put(tile);
        }
        if (const std::optional<Message> result = desk.results.take(between_looks)) {
            MPI_Send(result->data(), static_cast<int>(result->size()), MPI_BYTE, 0, 0, MPI_COMM_WORLD);
        }
    }
}

/// While a rank waits for a tile it starts no other. So it first waits for those that are due, but for as
/// many as it finishes while an answer travels.
void work_at(Desk& desk, int window, const TileWork& work) {
    const Clock::time_point start = Clock::now();
    std::deque<long> started;
    long finished = 0;
    bool more_may_come = true;
    while (!desk.is_closed) {
        const long under_way = finished * longest_answer / std::max(Clock::now() - start, Clock::duration(1));
        const bool waits = started.empty() || (more_may_come && std::ssize(started) + under_way < window);
        if (const std::optional<long> tile = desk.tiles.take(longest_answer * (waits ? 1 : 0))) {
            work.start(started.emplace_back(*tile));
            more_may_come = true;
        } else if (!started.empty()) {
            more_may_come = more_may_come && !waits;
            desk.results.put(work.finish(started.front()));
            started.pop_front();
            ++finished;
        }
    }
}

struct Closer {
    Desk& desk;
    ~Closer() { desk.is_closed = true; }
};

}  // namespace

// MPI's default handler ends the job on a fault, so no result is looked at.
Ranks::Ranks() {
    int threading = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &own_);
    MPI_Comm_size(MPI_COMM_WORLD, &count_);
    if (count_ > 1 && threading < MPI_THREAD_SERIALIZED) {
        std::fputs("pathology: error: this MPI cannot be called from a second thread; run one rank\n",
                   stderr);
        abort(1);
    }
}

Ranks::~Ranks() {
    MPI_Finalize();
}

Ranks::Verdict Ranks::worst(int status) const {
    Verdict verdict{status, own_};
    MPI_Allreduce(MPI_IN_PLACE, &verdict, 1, MPI_2INT, MPI_MAXLOC, MPI_COMM_WORLD);
    return verdict;
}

void Ranks::deal(long tiles, int window, const TileWork& work) const {
    if (count_ == 1) {
        work_alone(tiles, window, work);
        return;
    }
    MPI_Bcast(&window, 1, MPI_INT, 0, MPI_COMM_WORLD);
    Desk desk;
    std::future<void> messenger = std::async(std::launch::async, [&] {
        const Closer closer{desk};
        own_ == 0 ? serve_as_dealer(tiles, window, count_, desk, work) : serve_as_player(desk);
    });
    const Closer closer{desk};
    work_at(desk, window, work);
    messenger.get();
}

void Ranks::abort(int status) const {
    if (count_ > 1) {
        MPI_Abort(MPI_COMM_WORLD, status);
    }
}

#else

Ranks::Ranks() = default;
Ranks::~Ranks() = default;

Ranks::Verdict Ranks::worst(int status) const {
    return {status, own_};
}

void Ranks::deal(long tiles, int window, const TileWork& work) const {
    work_alone(tiles, window, work);
}

void Ranks::abort(int /*status*/) const {}

#endif

}  // namespace pathology
