// OpenBLAS on one core, and on the cores that Tutti grants. Its own threads are never used: in the pthread
// flavour they are a second pool, which would spin beside OpenMP's on cores granted to other calls.
#include <cblas.h>
#include <omp.h>

#include <algorithm>
#include <cstdint>
#include <mutex>

#include "tutti/variant.h"

namespace {

/// While it lives, OpenBLAS stays on its caller's thread. The application's setting returns afterwards.
class SerialOpenBlas {
public:
    SerialOpenBlas() {
        omp_set_num_threads(1);
        if (has_own_pool_) {
            const std::lock_guard lock(pool.mutex);
            if (pool.holders++ == 0) {
                pool.threads = openblas_get_num_threads();
                openblas_set_num_threads(1);
            }
        }
    }

    ~SerialOpenBlas() {
        if (has_own_pool_) {
            const std::lock_guard lock(pool.mutex);
            if (--pool.holders == 0) {
                openblas_set_num_threads(pool.threads);
            }
        }
        omp_set_num_threads(openmp_threads_);
    }

    SerialOpenBlas(const SerialOpenBlas&) = delete;
    SerialOpenBlas& operator=(const SerialOpenBlas&) = delete;

private:
    // The OpenMP flavour follows each thread's own setting. The pthread flavour has one for the process,
    // which the first of several concurrent calls lowers and the last restores.
    struct Pool {
        std::mutex mutex;
        int holders;
        int threads;
    };
    static inline Pool pool{};

    const bool has_own_pool_ = openblas_get_parallel() == OPENBLAS_THREAD;
    const int openmp_threads_ = omp_get_max_threads();
};

/// A block of c, inside matrices whose rows hold n (b and c) and k (a) elements.
void multiply_block(int rows, int cols, int n, int k, const double* a, const double* b, double* c) {
    if (rows > 0 && cols > 0) {
        // BLAS refuses a leading dimension of zero, even for a matrix that it never reads.
        cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, rows, cols, k, 1.0, a, std::max(k, 1), b, n,
                    0.0, c, n);
    }
}

/// The divisor of `tiles` that makes them squarest. Each thread then packs the least of a and b.
int tiles_down(int m, int n, int tiles) {
    const auto edges = [=](int down) { return (1.0 * m / down) + (1.0 * n * down / tiles); };
    int best = 1;
    for (int down = 2; down <= tiles; ++down) {
        if (tiles % down == 0 && edges(down) <= edges(best)) {
            best = down;
        }
    }
    return best;
}

/// Where part `index` of `parts` begins. Whole groups of eight suit both the kernels and cache lines.
int cut(int extent, int parts, int index) {
    const std::int64_t groups = (std::int64_t{extent} + 7) / 8;
    return static_cast<int>(std::min<std::int64_t>(extent, groups * index / parts * 8));
}

}  // namespace

void gemm_openblas(int m, int n, int k, const double* a, const double* b, double* c) {
    const SerialOpenBlas serial;
    multiply_block(m, n, n, k, a, b, c);
}

void gemm_openmp(int m, int n, int k, const double* a, const double* b, double* c) {
    const int tiles = tutti::num_threads();
    const int down = tiles_down(m, n, tiles);
    const int across = tiles / down;
    const SerialOpenBlas serial;
#pragma omp parallel for num_threads(tiles) schedule(static)
    for (int tile = 0; tile < tiles; ++tile) {
        const int top = cut(m, down, tile / across);
        const int bottom = cut(m, down, tile / across + 1);
        const int left = cut(n, across, tile % across);
        const int right = cut(n, across, tile % across + 1);
        multiply_block(bottom - top, right - left, n, k, a + std::int64_t{top} * k, b + left,
                       c + std::int64_t{top} * n + left);
    }
}
