#include "costs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "churn.hpp"

namespace {

constexpr int ordinary_steps = 256;
constexpr int items_for_each_in_a_peak = 4096;

}  // namespace

Churning::Churning(int n, Costs costs, int peak) : steps(n, ordinary_steps), seeds(n), states(n) {
    std::iota(seeds.begin(), seeds.end(), 1U);
    const int items_in_peaks = std::max(2, n / items_for_each_in_a_peak);
    if (costs == Costs::one_peak) {
        for (int item = std::max(0, n / 2 - items_in_peaks); item < std::min(n, n / 2 + items_in_peaks);
             ++item) {
            const double deviations = (item - n / 2.0) / (items_in_peaks / 4.0);
            steps[item] =
                static_cast<int>(ordinary_steps * (1 + (peak - 1) * std::exp(-deviations * deviations / 2)));
        }
    } else if (costs == Costs::scattered_peaks) {
        std::mt19937 random;
        for (int placed = 0; placed < items_in_peaks; ++placed) {
            steps[random() % steps.size()] = ordinary_steps * peak;
        }
    }
}

void Churning::call() {
    churn(static_cast<int>(steps.size()), steps.data(), seeds.data(), states.data());
}

// For training: any of the shapes, with peaks of 16 to 2048 times the rest.
void churn_inputs(int n) {
    std::mt19937 random(static_cast<unsigned>(n));
    const auto costs = static_cast<Costs>(random() % 3);
    Churning(n, costs, 16 << (random() % 8)).call();
}
