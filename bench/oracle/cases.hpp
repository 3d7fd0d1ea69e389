// The problems that the oracle benchmark times.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

/// Runs a problem `repeats` times, from data on the host to a result on the host, and returns the seconds
/// that one run took. Given `result`, it also leaves the result there.
using Run = std::function<double(int repeats, std::vector<double>* result)>;

struct Case {
    std::string name;
    /// It has the shape of the series' other rungs, so how far a variant lags can be compared between them.
    bool is_rung;
    /// Makes the operands, which live as long as the Run does.
    std::function<Run()> set_up;
};

/// Cases of one interface, with the least work first.
struct Series {
    std::string interface;
    std::vector<Case> cases;
};

/// Squares from 4 to `max_size`, and as many rectangles, at log-uniform sizes.
Series gemm_series(int max_size, unsigned seed);

/// One series a matrix: as it is, and repeated along the diagonal up to `max_entries`.
/// With no paths, it makes matrices of its own.
std::vector<Series> spmv_series(const std::vector<std::string>& paths, std::int64_t max_entries,
                                int iterations, unsigned seed);
