// What the host variants share. Each works on bands of rows: a sequential one on a single band, and an OpenMP
// one on a band for each thread.
#pragma once

#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>

// Compiles a function, and all that it calls, for wider vectors too.
#if defined(__x86_64__) && !defined(__clang__)
#define WIDE_VECTORS __attribute__((target_clones("avx2", "default"), flatten))
#else
#define WIDE_VECTORS
#endif

namespace pathology {

struct Band {
    int index;
    long first;
    long end;
};

/// No band is empty.
inline int bands_for_team(int rows) {
    return std::max(1, std::min(omp_get_max_threads(), rows));
}

template <class Work>
void for_each_band(int bands, long rows, const Work& work) {
    if (bands == 1) {
        work(Band{0, 0, rows});
        return;
    }
#pragma omp parallel for schedule(static)
    for (int band = 0; band < bands; ++band) {
        work(Band{band, rows * band / bands, rows * (band + 1) / bands});
    }
}

/// Calls `work(first, end)` for each stretch of a row that holds no zero.
template <class T, class Work>
void for_each_run(const T* row, int cols, const Work& work) {
    constexpr int stride = 16 / sizeof(T);
    for (int x = 0; x < cols;) {
        for (std::uint64_t words[2]; x + stride <= cols; x += stride) {
            std::memcpy(words, row + x, sizeof words);
            if ((words[0] | words[1]) != 0) {
                break;
            }
        }
        while (x < cols && row[x] == 0) {
            ++x;
        }
        if (x < cols) {
            const T* zero = sizeof(T) == 1 ? static_cast<const T*>(std::memchr(row + x, 0, cols - x))
                                           : std::find(row + x, row + cols, 0);
            const int end = zero == nullptr ? cols : static_cast<int>(zero - row);
            work(x, end);
            x = end;
        }
    }
}

/// Memory with any content, until this thread next asks for that type. Unlike tutti::scratch it needs no
/// running call, so that `inputs` functions can make one step's operands with the steps before it.
template <class T>
T* workspace(std::size_t count) {
    thread_local std::unique_ptr<T[]> memory;
    thread_local std::size_t capacity = 0;
    if (count > capacity) {
        memory = std::make_unique_for_overwrite<T[]>(count);
        capacity = count;
    }
    return memory.get();
}

}  // namespace pathology
