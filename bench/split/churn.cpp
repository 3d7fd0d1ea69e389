#include "churn.hpp"

#include <tutti/variant.h>

#include <algorithm>

#include "churned.h"

#pragma tutti variant(churn) target(cpu)
void churn_cpu(int n, const int* steps, const unsigned* seeds, unsigned* states) {
    for (int item = 0; item < n; ++item) {
        states[item] = churned(seeds[item], steps[item]);
    }
}

// Threads take a few items at once, which spares the shared counter and still spreads a narrow peak.
#pragma tutti variant(churn) target(openmp)
void churn_openmp(int n, const int* steps, const unsigned* seeds, unsigned* states) {
#pragma omp parallel for schedule(dynamic, std::clamp(n / (1024 * tutti::num_threads()), 1, 4))
    for (int item = 0; item < n; ++item) {
        states[item] = churned(seeds[item], steps[item]);
    }
}
