// Operands for `churn`, with costs of three shapes.
#pragma once

#include <vector>

enum class Costs { flat, one_peak, scattered_peaks };

struct Churning {
    /// An ordinary item takes 256 steps, and the costliest `peak` times as many. About one item in 4,096
    /// is costly: together in a bell in the middle, or singly at random.
    Churning(int n, Costs costs, int peak);

    void call();

    std::vector<int> steps;
    std::vector<unsigned> seeds;
    std::vector<unsigned> states;
};
