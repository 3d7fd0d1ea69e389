// One program on many nodes. Under mpirun, every rank runs all of it; alone, it is rank 0 of 1.
//
// What is called collective here must be done by every rank, in the same order. If it is not, the job ends
// with a message.
#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "tutti/storage.hpp"

namespace tutti {

/// Under a launcher, the first use of either starts MPI, unless the program has an MPI of its own.
int rank();
int ranks();

/// Where the rows of a container live. A vector's rows are its elements. Calls on such a container are
/// collective, and each runs at the home of what it writes.
///
///     tutti::Vector<float> x(tutti::Home(0), n, 1.f), y(tutti::Home(tutti::ranks() - 1), n);
///     saxpy(n, 2.f, x, y);  // the last rank is sent x, and runs the call
///     y.fetch_to(0);
///     if (tutti::rank() == 0) { std::cout << y[0]; }
class Home {
public:
    struct Block {
        std::size_t first = 0;
        std::size_t count = 0;
    };

    /// All on one rank.
    explicit Home(int rank) : rank_(rank) {}

    /// A block on each rank, in their order. The blocks differ by at most one row.
    static Home blocks() { return {}; }

    /// Likewise, with `counts[r]` rows on rank r.
    static Home blocks(std::vector<std::size_t> counts) {
        Home home;
        home.counts_ = std::move(counts);
        return home;
    }

    /// Empty for blocks.
    std::optional<int> rank() const { return rank_; }

    /// What each rank gets of that many rows. Throws a tutti::Error unless this home fits them, and the job.
    std::vector<Block> divide(std::size_t rows) const;

private:
    Home() = default;

    std::optional<int> rank_;
    std::optional<std::vector<std::size_t>> counts_;
};

namespace detail {

void broadcast(void* data, std::size_t bytes, int from);

/// As allocate(). Memory that this rank never touches is only reserved.
StoragePointer allocate_at(const Home& home, std::size_t rows, std::size_t cols, std::size_t element_bytes);

inline bool has_homes(const StoragePointer& storage) {
    return storage && storage->has_homes;
}

// These are the containers' functions of the same names. The storage may be null, or have no homes.
std::optional<int> home_of(const tutti_storage* storage, const Area& area);
void fetch_to(tutti_storage* storage, const Area& area, std::optional<int> rank);
bool modify(tutti_storage* storage, const Area& area);
void set_home(tutti_storage* storage, const Area& rows, const Home& home);

/// Collective: each rank fills what lives on it.
void fill_at_homes(tutti_storage& storage, const Area& area, const void* value, std::size_t value_bytes);

}  // namespace detail

/// Collective: gives every rank the value that rank `from` passes.
///
///     if (tutti::broadcast(tutti::rank() == 0 && seconds_left() < 10)) { break; }
template <class T>
T broadcast(T value, int from = 0) {
    static_assert(std::is_trivially_copyable_v<T>, "values travel between ranks as plain bytes");
    static_assert(!std::is_pointer_v<T>, "a pointer means nothing on another rank; broadcast a std::vector");
    detail::broadcast(&value, sizeof value, from);
    return value;
}

/// Likewise, with its length.
template <class T>
std::vector<T> broadcast(std::vector<T> values, int from = 0) {
    static_assert(std::is_trivially_copyable_v<T>, "values travel between ranks as plain bytes");
    values.resize(broadcast(values.size(), from));
    detail::broadcast(values.data(), values.size() * sizeof(T), from);
    return values;
}

}  // namespace tutti
