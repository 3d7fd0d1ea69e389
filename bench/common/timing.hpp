#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <vector>

template <class Action>
double seconds_of(const Action& action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// The amount, from 1 to `most`, for which `seconds_for(amount)` is about `wanted`.
template <class Measure>
int amount_taking(double wanted, int guess, int most, const Measure& seconds_for) {
    int amount = std::min(guess, most);
    for (int refinement = 0; refinement < 4; ++refinement) {
        // The least, since a disturbance only ever adds time.
        const double seconds = std::min({seconds_for(amount), seconds_for(amount), seconds_for(amount)});
        amount = static_cast<int>(std::clamp<double>(std::round(amount * wanted / seconds), 1, most));
    }
    return amount;
}

inline const char* verdict(double figure, double target) {
    return figure <= target ? "met" : "MISSED";
}
