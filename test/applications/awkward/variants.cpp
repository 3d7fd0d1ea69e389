#include <cstdlib>
#include <cstring>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "types.hpp"
// After the types that it names.
#include "components.hpp"

void root_one(int n, int* y) {
    if (y[0] < 0) {
        throw std::domain_error("negative");
    }
    y[n - 1] = static_cast<int>(std::sqrt(y[n - 1]));
}

void root_other(int n, int* y) {
    if (const char* milliseconds = std::getenv("DAWDLE")) {
        // In slices, so that time for which the process is stopped does not count.
        for (int slept = 0; slept < std::atoi(milliseconds); slept += 10) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }
    root_one(n, y);
}

void outer_threaded(int* y) {
    std::thread([y] { root(1, y); }).join();
}

void tally_adding(int n, short* counts) {
    for (int i = 0; i < n; ++i) {
        ++counts[i];
    }
}

void total_forwards(int n, const long double* x, long double* sum, Padded* tagged,
                    std::complex<float>* turned) {
    *sum = std::accumulate(x, x + n, 0.L);
    tagged->tag = 'a';
    tagged->value = n;
    for (int i = 0; i < n; ++i) {
        turned[i] = std::polar(1.F, static_cast<float>(x[i]));
    }
}

void total_backwards(int n, const long double* x, long double* sum, Padded* tagged,
                     std::complex<float>* turned) {
    std::memset(tagged, 0, sizeof *tagged);
    total_forwards(n, x, sum, tagged, turned);
    *sum = std::accumulate(std::reverse_iterator(x + n), std::reverse_iterator(x), 0.L);
    turned[0] *= 1.000001F;
}
