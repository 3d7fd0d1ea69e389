/* Regions: plain arrays that behave as containers for a while. C99 and C++11.
 *
 * Calls that this thread makes on a region's arrays may return at once, and leave the data on a device.
 * So the host must fetch before it reads them, and modify before it writes them. When the region ends, they
 * are home again. A call with any other pointer among its operands still blocks.
 *
 * Arrays may overlap. One that is null or empty, or straddles another region's or a container's, stays plain.
 */
#ifndef TUTTI_REGION_H
#define TUTTI_REGION_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct tutti_region tutti_region;

/* On a fault, each of these prints the message and exits with status 1. */
tutti_region* tutti_region_begin(void);
void tutti_region_add(tutti_region* region, const void* array, size_t bytes);
void tutti_region_end(tutti_region* region);

/* Waits for the calls that write these bytes and brings them home, for the host to read until its next call
 * that writes them. Bytes outside any region need nothing, and get nothing. */
void tutti_fetch(const void* data, size_t bytes);

/* Likewise, for the host to read and write until its next call that uses them. */
void tutti_modify(void* data, size_t bytes);

/* As tutti_modify, but the bytes may then hold anything. It spares work arrays the way home. */
void tutti_discard(void* data, size_t bytes);

#ifdef __cplusplus
}

#include <type_traits>
#include <utility>

namespace tutti {
namespace detail {
tutti_region* begin_region();
void add_to_region(tutti_region* region, const void* array, size_t bytes);
/// Frees the region in any case, and throws nothing while another exception is on its way.
void end_region(tutti_region* region);
void access_plain(const void* data, size_t bytes, bool writing);
void discard_plain(const void* data, size_t bytes);
}  // namespace detail

/// As tutti_fetch, tutti_modify and tutti_discard, counting elements. They throw the failure of a call that
/// wrote them.
template <class T>
void fetch(const T* first, size_t count) {
    detail::access_plain(first, count * sizeof(T), false);
}

template <class T>
void modify(T* first, size_t count) {
    detail::access_plain(first, count * sizeof(T), true);
}

template <class T>
void discard(T* first, size_t count) {
    detail::discard_plain(first, count * sizeof(T));
}

/// Each array is a pointer and a count, or a contiguous standard container.
///
///     {
///         tutti::Region region(grid, n * n, next, n * n, weights);
///         for (int step = 0; step < steps; ++step) { relax(n, weights, grid, next); std::swap(grid, next); }
///     }
class Region {
public:
    template <class... Arrays>
    explicit Region(Arrays&&... arrays) : Region(Empty()) {
        add(std::forward<Arrays>(arrays)...);
    }

    Region(const Region&) = delete;
    Region& operator=(const Region&) = delete;

    /// Throws the failure of a call that wrote an array, since the program would go on to read it.
    ~Region() noexcept(false) { detail::end_region(region_); }

    template <
        class T, class Count, class... More,
        typename std::enable_if<std::is_integral<Count>::value || std::is_enum<Count>::value, int>::type = 0>
    void add(T* first, Count count, More&&... more) {
        detail::add_to_region(region_, first, static_cast<size_t>(count) * sizeof(T));
        add(std::forward<More>(more)...);
    }

    template <class Range, class... More, class = decltype(std::declval<Range&>().data())>
    void add(Range&& range, More&&... more) {
        add(range.data(), range.size(), std::forward<More>(more)...);
    }

    void add() {}

private:
    struct Empty {};

    explicit Region(Empty /*tag*/) : region_(detail::begin_region()) {}

    tutti_region* region_;
};

}  // namespace tutti
#endif

#endif
