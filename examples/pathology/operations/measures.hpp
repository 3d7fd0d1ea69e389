// The arithmetic of a nucleus's features, for the host and for CUDA.
#pragma once

#include <climits>

#include "nucleus.hpp"
#include "pixel.h"

namespace pathology {

constexpr int histogram_bins = 256;

EVERYWHERE Shape empty_shape() {
    return {0, INT_MAX, INT_MAX, INT_MAX, -1, -1, 0, 0};
}

/// The shape of the pixels of row y that have the label of the one at x, from there on.
EVERYWHERE Shape run_from(int x, int y, int cols, const int* labels) {
    int last = x;
    while (last + 1 < cols && labels[y * cols + last + 1] == labels[y * cols + x]) {
        ++last;
    }
    const int area = last - x + 1;
    return {area, y * cols + x, x, y, last, y, 1ULL * area * (x + last) / 2, 1ULL * area * y};
}

/// `area` is the sum of the counts, and is not zero.
EVERYWHERE void summarise(const int* counts, int area, float* statistics) {
    int least = 0;
    int most = histogram_bins - 1;
    while (least < most && counts[least] == 0) {
        ++least;
    }
    while (most > least && counts[most] == 0) {
        --most;
    }
    long long sum = 0;
    for (int bin = least; bin <= most; ++bin) {
        sum += 1LL * bin * counts[bin];
    }
    const double average = static_cast<double>(sum) / area;
    const double share_of_one = 1.0 / area;
    double second = 0;
    double third = 0;
    double fourth = 0;
    double bits = 0;
    double squared_shares = 0;
    for (int bin = least; bin <= most; ++bin) {
        if (counts[bin] != 0) {
            const double share = counts[bin] * share_of_one;
            const double offset = bin - average;
            second += share * offset * offset;
            third += share * offset * offset * offset;
            fourth += share * offset * offset * offset * offset;
            bits -= share * log2(share);
            squared_shares += share * share;
        }
    }
    statistics[mean] = static_cast<float>(average);
    statistics[deviation] = static_cast<float>(sqrt(second));
    statistics[minimum] = static_cast<float>(least);
    statistics[maximum] = static_cast<float>(most);
    statistics[entropy] = static_cast<float>(bits);
    statistics[energy] = static_cast<float>(squared_shares);
    statistics[skewness] = least == most ? 0 : static_cast<float>(third / (second * sqrt(second)));
    statistics[kurtosis] = least == most ? 0 : static_cast<float>(fourth / (second * second) - 3);
}

EVERYWHERE void collect_nucleus(long at, const Shape* shapes, const float* of_stain, const float* of_gradient,
                                Nucleus* nuclei) {
    nuclei[at].shape = shapes[at];
    for (int statistic = 0; statistic < statistic_count; ++statistic) {
        nuclei[at].stain[statistic] = of_stain[at * statistic_count + statistic];
        nuclei[at].gradient[statistic] = of_gradient[at * statistic_count + statistic];
    }
}

}  // namespace pathology
