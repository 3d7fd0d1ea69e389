// Hands out tiles on demand across MPI ranks. Each rank holds a window of them, and gets another for each
// that it finishes, until the last are shared out. Built without MPI, there is one rank.
#pragma once

#include <functional>
#include <vector>

namespace pathology {

using Message = std::vector<char>;

struct TileWork {
    /// Should not wait.
    std::function<void(long tile)> start;
    /// Called in the order of the starts, and like them on the thread that called deal().
    std::function<Message(long tile)> finish;
    /// On rank 0, for each tile in order. With several ranks it runs on another thread.
    std::function<void(long tile, const Message&)> collect;
};

/// What Ranks::deal does on one rank. It needs no MPI.
void work_alone(long tiles, int window, const TileWork& work);

/// Starts and ends MPI, so a process makes one.
class Ranks {
public:
    Ranks();
    ~Ranks();
    Ranks(const Ranks&) = delete;
    Ranks& operator=(const Ranks&) = delete;

    int own() const { return own_; }
    int count() const { return count_; }

    struct Verdict {
        int status;
        int rank;
    };

    /// Collective: the highest of all ranks' statuses, and the first rank that has it.
    Verdict worst(int status) const;

    /// Collective; rank 0's `tiles` and `window` count. If it throws, other ranks are left waiting: abort().
    void deal(long tiles, int window, const TileWork& work) const;

    /// Ends every rank, if there are others.
    void abort(int status) const;

private:
    int own_ = 0;
    int count_ = 1;
};

}  // namespace pathology
