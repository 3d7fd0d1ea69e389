#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "../problems/pantry.hpp"

struct Options {
    std::vector<Kernel> kernels;
    std::size_t most_bytes = std::size_t{1} << 30U;
    unsigned seed = 1;
    int cases = 20;
    double case_seconds = 0.4;
    int calls = 3000;
    std::string home;                      ///< the trained store
    std::vector<std::string> other_homes;  ///< stores that were trained in other ways
};

/// With trained models, and learning off so that no size is trained on.
void bench_trained(const Options& options, Pantry& pantry);
/// Likewise with a probe and no models, so that every call chooses as the very first does.
void bench_first_calls(const Options& options, Pantry& pantry);
/// From an empty store.
void bench_untrained(const Options& options, Pantry& pantry);
void bench_tiny_calls(const Options& options, Pantry& pantry);

std::string duration_text(double seconds);
